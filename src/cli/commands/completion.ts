import { basename } from 'node:path';
import { defineCommand } from '../command.ts';

const ASK = 'kernel --complete';
// Where kernel offers nothing, both fall back to file names.
const SCRIPTS = {
  bash: `_kernel() { COMPREPLY=($(${ASK} "\${COMP_WORDS[@]:0:COMP_CWORD+1}")); }\ncomplete -o default -F _kernel kernel\n`,
  zsh: `_kernel() { compadd -- $(${ASK} "\${(@)words[1,CURRENT]}") || _files; }\ncompdef _kernel kernel\n`,
};

export default defineCommand({
  options: (parser) =>
    parser.positional('shell', { choices: ['bash', 'zsh'] as const, describe: 'Default: from $SHELL' }),
  async run({ shell = basename(process.env.SHELL ?? '') === 'zsh' ? 'zsh' : 'bash' }) {
    return { json: { shell, script: SCRIPTS[shell] }, raw: SCRIPTS[shell] };
  },
});

import { basename } from 'node:path';
import { defineCommand } from '../command.ts';

const SHELLS = ['bash', 'zsh', 'fish'] as const;

// Where kernel offers nothing, each falls back to file names.
const SCRIPTS = {
  bash: `_kernel() { COMPREPLY=($(kernel --complete "\${COMP_WORDS[@]:0:COMP_CWORD+1}")); }
complete -o default -F _kernel kernel
`,
  zsh: `(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }
_kernel() { compadd -- $(kernel --complete "\${(@)words[1,CURRENT]}") || _files; }
compdef _kernel kernel
`,
  fish: `function __kernel_offers
    set -l current (commandline -ct)
    set -g __kernel_words (kernel --complete (commandline -opc) "$current")
    set -q __kernel_words[1]
end
complete -c kernel -n __kernel_offers -f -a '$__kernel_words'
`,
};

export default defineCommand({
  options: (parser) => parser.positional('shell', { choices: SHELLS, describe: 'Default: from $SHELL' }),
  async run({ shell = SHELLS.find((name) => name === basename(process.env.SHELL ?? '')) ?? 'bash' }) {
    return { json: { shell, script: SCRIPTS[shell] }, raw: SCRIPTS[shell] };
  },
});

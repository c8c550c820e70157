import { type Call, callOf, nameAndValue, within } from './call.ts';
import { commandsNamedIn, startedByCode } from './foreign-code.ts';
import { foundPaths } from './known-output.ts';
import { Options } from './options.ts';
import { readScript } from './read-script.ts';

interface Wrapper {
  /** Its options that take a value. */
  valued?: string;
  /** Those among them whose value is a shell command. */
  script?: string;
  /** Those among them that name the folder to start in. */
  folder?: string;
  /** How many operands come before the command. */
  skips?: number;
  /** The words that may come first, such as `exec`. */
  verbs?: RegExp;
}

const PACKAGE_RUNNER: Wrapper = {
  valued: '-p --package -c --call -w --workspace -F --filter -C --dir --prefix --cwd',
  script: '-c --call',
  folder: '-C --dir --prefix --cwd',
  verbs: /^(?:exec|x|dlx|run)$/,
};

/** Programs whose operands are another command. */
const WRAPPERS = new Map<string, Wrapper>([
  ...'builtin command nohup setsid unbuffer winpty faketty busybox chronic noglob caffeinate corepack'
    .split(' ')
    .map((name): [string, Wrapper] => [name, {}]),
  ...['npx', 'pnpx', 'bunx', 'npm', 'pnpm', 'yarn', 'bun'].map((name): [string, Wrapper] => [name, PACKAGE_RUNNER]),
  ...['uv', 'poetry', 'pipenv', 'bundle', 'mise', 'volta'].map((name): [string, Wrapper] => [
    name,
    { verbs: /^(?:run|exec)$/ },
  ]),
  ...Object.entries<Wrapper>({
    env: { valued: '-u --unset -C --chdir -S --split-string', script: '-S --split-string', folder: '-C --chdir' },
    'cross-env': {},
    sudo: { valued: '-u --user -g --group -h -p -D --chdir', folder: '-D --chdir' },
    doas: { valued: '-u' },
    exec: { valued: '-a' },
    time: { valued: '-f --format -o --output' },
    nice: { valued: '-n --adjustment' },
    ionice: { valued: '-c -n' },
    stdbuf: { valued: '-i -o -e' },
    timeout: { valued: '-s --signal -k --kill-after', skips: 1 },
    gtimeout: { valued: '-s --signal -k --kill-after', skips: 1 },
    direnv: { skips: 2 },
    node: { valued: '-r --require --import -e --eval -p --print' },
  }),
]);

/** Programs whose `-c` is a script, wherever it stands. Otherwise the command follows one operand. */
const SCRIPT_OR_COMMAND = ['script', 'flock', 'su', 'runuser'];
const SHELL = /^(?:(?:ba|da|z|k|a|fi|c|tc)?sh|pwsh|powershell|cmd)$/;
/** They give a command a terminal, each in a syntax of its own. */
const TERMINAL_MAKERS = ['expect', 'socat', 'tmux', 'screen', 'zellij', 'dtach', 'ssh', 'osascript', 'xterm'];

function unwrap(call: Call, { valued, script = '', folder = '', skips = 0, verbs }: Wrapper): Call[] {
  const options = new Options(call.args, { valued, stopsAtOperand: true });
  const scope = within({ ...call, env: { ...call.env } }, ...options.values(folder));
  const words = options.operands.slice(skips);
  if (call.program === 'command' && options.has('-v -V')) return [];
  if (verbs?.test(words[0] ?? '')) return unwrap({ ...scope, args: words.slice(1) }, { valued, script, folder });
  if (call.program === 'env') for (const name of options.values('-u --unset')) scope.env[name] = '';
  while (/^(?:\w+=|-$)/.test(words[0] ?? '')) {
    const [name, value] = nameAndValue(words.shift() ?? '');
    scope.env[name] = value;
  }
  // npm takes a `--` after the program's name as its own.
  if (words[1] === '--') words.splice(1, 1);
  return [...options.values(script).flatMap((text) => readScript(text, scope)), callOf(words, scope)];
}

function startedByShell(call: Call): Call[] {
  const flag = call.args.findIndex((arg) => /^(?:-[a-z]*c[a-z]*|--?command|\/c)$/i.test(arg));
  if (flag < 0) return readScript(call.input, { ...call, input: '' });
  const rest = call.args.slice(flag + 1);
  if (/^(?:cmd|p)/.test(call.program)) return readScript(rest.join(' '), call);
  const [script = '', ...given] = new Options(rest, { stopsAtOperand: true }).operands;
  const positional = { ...Object.fromEntries(given.entries()), '@': given.slice(1).join(' ') };
  return readScript(script.replaceAll('"$@"', '$@'), { ...call, env: { ...call.env, ...positional } });
}

function withItems(words: readonly string[], mark: string, items: readonly string[]): string[] {
  return words.flatMap((word) => (word.includes(mark) ? items.map((item) => word.replaceAll(mark, () => item)) : word));
}

function startedByXargs(call: Call): Call[] {
  const options = new Options(call.args, { valued: '-I -n -P -L -d -a -s -E', stopsAtOperand: true });
  const [mark] = options.values('-I');
  const items = call.input.split(/\s+/).filter(Boolean);
  const words = mark ? withItems(options.operands, mark, items) : [...options.operands, ...items];
  return [callOf(words, { ...call, input: '' })];
}

function startedByFind(call: Call): Call[] {
  return call.args.flatMap((arg, at) => {
    if (arg === '-delete') return callOf(['rm', ...foundPaths(call.args)], call);
    if (!/^-(?:exec|ok)(?:dir)?$/.test(arg)) return [];
    const end = call.args.findIndex((word, index) => index > at && /^[;+]$/.test(word));
    return callOf(withItems(call.args.slice(at + 1, end), '{}', foundPaths(call.args)), call);
  });
}

/** The calls that a call makes in turn. */
export function startedBy(call: Call): Call[] {
  const { program, args } = call;
  const wrapper = WRAPPERS.get(program);
  if (wrapper) return [...unwrap(call, wrapper), ...startedByCode(call)];
  if (SHELL.test(program)) return startedByShell(call);
  if (program === 'eval') return readScript(args.join(' '), call);
  if (program === 'trap') return readScript(args[0] ?? '', call);
  if (program === 'alias') return args.flatMap((arg) => readScript(nameAndValue(arg)[1], call));
  if (program === 'watch') return commandsNamedIn(args.join(' '), call);
  if (program === 'xargs') return startedByXargs(call);
  if (program === 'find') return startedByFind(call);
  if (program === 'kernel' && args.includes('exec')) {
    const start = args.includes('--') ? args.indexOf('--') + 1 : args.indexOf('exec') + 2;
    return [callOf(args.slice(start), call)];
  }
  if (SCRIPT_OR_COMMAND.includes(program)) {
    const scripts = new Options(args, { valued: '-c --command' }).values('-c --command');
    return [...scripts.flatMap((text) => readScript(text, call)), ...unwrap(call, { valued: '-c -w', skips: 1 })];
  }
  if (TERMINAL_MAKERS.includes(program)) {
    return [args.join(' '), call.input].flatMap((text) => commandsNamedIn(text.replace(/,(?=pty)|;|\\r/g, '\n'), call));
  }
  return startedByCode(call);
}

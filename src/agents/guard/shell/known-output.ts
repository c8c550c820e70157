import { join } from 'node:path';
import { locateRepo } from '../../../git/locate.ts';
import { type Call, UNKNOWN } from './call.ts';
import { Options } from './options.ts';

function gitOutput({ args, cwd }: Call): string | undefined {
  if (args.includes('--show-current') || args.join(' ').endsWith('--abbrev-ref HEAD')) return 'HEAD';
  const repo = locateRepo(cwd) ?? { root: cwd, commonDir: join(cwd, '.git') };
  if (args.includes('--show-toplevel')) return repo.root;
  if (args.includes('--git-path')) return join(repo.commonDir, args.at(-1) ?? '');
  if (args.some((arg) => /^--(?:absolute-)?git-(?:common-)?dir$/.test(arg))) return repo.commonDir;
  return args[0] === 'config' && /^core\.hookspath$/i.test(args.at(-1) ?? '')
    ? join(repo.commonDir, 'hooks')
    : undefined;
}

/** The folders that `find` searches; with one plain `-name`, that name in them. */
export function foundPaths(args: readonly string[]): string[] {
  const firstTest = args.findIndex((arg) => /^[-(!]/.test(arg) && !/^-[HLP]$/.test(arg));
  const starts = firstTest < 0 ? args : args.slice(0, firstTest);
  const isNarrowed = args.some((arg) => /^-(?:i?name|i?path|i?regex|empty|size|newer|[acm](?:time|min))$/.test(arg));
  const name = args.includes('-name') ? args[args.indexOf('-name') + 1] : UNKNOWN;
  return (starts.length > 0 ? starts : ['.']).map((start) => (isNarrowed ? `${start}/${name}` : start));
}

/** What a call prints, for the few programs whose output is a path or another command. */
export function knownOutput(call: Call): string {
  const { operands } = new Options(call.args, { stopsAtOperand: true });
  switch (call.program) {
    case 'echo':
      return call.args.filter((arg, at) => at > 0 || !/^-[neE]+$/.test(arg)).join(' ');
    case 'printf':
      return operands
        .join(' ')
        .replace(/^%s(?:\\n)? /, '')
        .replaceAll('\\n', '\n');
    case 'cat':
      return operands.length === 0 ? call.input : UNKNOWN;
    case 'pwd':
      return call.cwd;
    case 'which':
    case 'command':
    case 'realpath':
    case 'readlink':
      return operands.join(' ');
    case 'find':
      return foundPaths(call.args).join('\n');
    case 'ls':
      return operands.filter((operand) => operand.includes('*')).join('\n');
    case 'git':
      return gitOutput(call) ?? UNKNOWN;
    default:
      return UNKNOWN;
  }
}

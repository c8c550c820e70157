import { asFailure, EXIT, Failure } from '../base/failure.ts';
import { type CommandLine, startedAs } from '../base/next.ts';
import { suggestion } from '../base/suggest.ts';
import { shellQuote } from '../base/text.ts';
import { failureLines, print, printRaw, say, useMachineOutput } from '../terminal/output.ts';
import type { Reply } from './command.ts';
import { buildParser, declaredFlags } from './parser.ts';
import { calledEntry, type Entry, nameOf } from './table.ts';

const COMPLETION_FLAG = '--complete';
const LONGEST_ECHO = 300;

function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** yargs names no missing argument, and says only that a flag is unknown, or missing where it was mistyped. */
async function inPlainWords(failure: Failure, entry: Entry, args: readonly string[]): Promise<Failure> {
  if (failure.message.startsWith('Not enough non-option arguments')) {
    const cause = `"kernel ${nameOf(entry)}" needs ${entry.usage.slice(nameOf(entry).length + 1)}.`;
    return new Failure('usage', cause, failure.next, entry.example ? [`Example: kernel ${entry.example}`] : []);
  }
  if (!/^(?:Unknown|Missing required) argument/.test(failure.message)) return failure;
  const { flags, negations } = await declaredFlags(entry);
  const given = args.flatMap((arg) => /^--[\w-]+(?==|$)/.exec(arg) ?? []);
  const unknown = given.find((flag) => !flags.includes(flag) && !negations.includes(flag));
  if (!unknown) return failure;
  return new Failure(
    'usage',
    `"kernel ${nameOf(entry)}" has no ${unknown}.${suggestion(unknown, flags)}`,
    failure.next,
  );
}

async function answer(argv: string[], own: string[]): Promise<Reply | undefined> {
  if (argv[0] === COMPLETION_FLAG) return (await import('./complete.ts')).complete(argv.slice(2));
  if (/^(?:help|--help|-h)$/.test(own.filter((arg) => arg !== '--json').join(' ')))
    return (await import('./help.ts')).help();
  if (own[0] === 'help') return answer([...own.slice(1), '--help'], [...own.slice(1), '--help']);

  const entry = calledEntry(own);
  let reply: Reply | undefined;
  const keep = (given: Reply) => {
    reply = given;
  };
  const name: CommandLine = entry ? `kernel ${nameOf(entry)}` : 'kernel';
  const line: CommandLine = argv.length > 0 ? `kernel ${argv.map(shellQuote).join(' ')}` : name;
  startedAs(name, line.length > LONGEST_ECHO || line.includes('\n') ? undefined : line);
  const helpCommand: CommandLine = `${name} --help`;
  try {
    const parser = buildParser(keep, helpCommand);
    await parser.parseAsync(argv, {}, (_error, _args, help) => {
      if (help) reply ??= { json: { help }, raw: `${help}\n` };
    });
  } catch (error) {
    // After a builder that awaits, yargs throws for an option without its value instead of calling `fail`.
    if (error instanceof Error && error.name === 'YError') throw new Failure('usage', error.message, helpCommand);
    throw entry && error instanceof Failure ? await inPlainWords(error, entry, own) : error;
  }
  return reply;
}

/** Runs one command line, prints its reply or its failure, and returns its exit code. */
export async function main(argv: string[]): Promise<number> {
  const own = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  const wantsJson = own.includes('--json') && argv[0] !== COMPLETION_FLAG;
  if (wantsJson) useMachineOutput();
  try {
    const reply = await answer(argv, own);
    if (!reply) return EXIT.done;
    if (wantsJson) printRaw(toJson(reply.json));
    else if (reply.raw !== undefined) printRaw(reply.raw);
    else print(reply.lines ?? []);
    return reply.exitCode ?? EXIT.done;
  } catch (error) {
    const failure = asFailure(error);
    const { kind, message, details, next } = failure;
    if (wantsJson) printRaw(toJson({ ok: false, error: { kind, message, details, next } }));
    else say(failureLines(failure));
    return EXIT[kind];
  }
}

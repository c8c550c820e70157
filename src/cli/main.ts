import { asFailure, EXIT } from '../base/failure.ts';
import { startedAs } from '../base/next.ts';
import { version } from '../base/package.ts';
import { shellQuote } from '../base/text.ts';
import { useMachineOutput } from '../terminal/output.ts';
import { loadCommand, parse } from './command-line/parser.ts';
import { nameOf, ownArguments, route, spelled } from './command-line/route.ts';
import { unknownCommand } from './command-line/usage-failures.ts';
import { requireFolder } from './folder.ts';
import { printFailure, printReply, type Reply } from './reply.ts';
import { BARE } from './table.ts';

const COMPLETION_FLAG = '--complete';
const LONGEST_ECHO = 300;

async function answer(argv: string[]): Promise<Reply> {
  if (argv[0] === COMPLETION_FLAG) return (await import('./command-line/complete.ts')).complete(argv.slice(2));
  const { words, entry = words.length > 0 ? undefined : BARE, rest, wantsHelp } = route(argv);
  if (wantsHelp) return (await import('./command-line/help.ts')).helpFor(words, entry);
  if (!entry) throw unknownCommand(words);
  if (entry === BARE && rest.includes('--version')) return { json: { version }, lines: [version] };

  const line = spelled(argv.map(shellQuote).join(' '));
  startedAs(spelled(nameOf(entry)), line.length > LONGEST_ECHO || line.includes('\n') ? undefined : line);
  const command = await loadCommand(entry);
  const args = parse(entry, command, rest);
  for (const folder of args.C ?? []) process.chdir(requireFolder(folder, 'kernel -C <a folder of the repository>'));
  return command.run(args);
}

/** Runs one command line, prints its reply or its failure, and returns its exit code. */
export async function main(argv: string[]): Promise<number> {
  const wantsJson = ownArguments(argv).includes('--json') && argv[0] !== COMPLETION_FLAG;
  if (wantsJson) useMachineOutput();
  try {
    const reply = await answer(argv);
    printReply(reply, wantsJson);
    return reply.exitCode ?? EXIT.done;
  } catch (error) {
    const failure = asFailure(error);
    printFailure(failure, wantsJson);
    return EXIT[failure.kind];
  }
}

import { statSync } from 'node:fs';
import yargs, { type Argv } from 'yargs';
import { asFailure, EXIT, Failure } from '../base/failure.ts';
import { version } from '../base/package.ts';
import { suggestion } from '../base/suggest.ts';
import { failureLines, print, printRaw, say, useMachineOutput } from '../terminal/output.ts';
import type { Command, Reply } from './command.ts';
import { COMMANDS, type Entry, GROUPS } from './table.ts';

type Answer = (reply: Reply) => void;

const firstWord = (usage: string) => usage.split(' ', 1)[0] ?? '';

function enterFolder(folder: string): void {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Failure('usage', `There is no folder ${folder}.`, 'kernel -C <a folder of the repository>');
  }
  process.chdir(folder);
}

function addCommand(parser: Argv, entry: Entry, usage: string, answer: Answer): void {
  const load = async () => (await entry.load()).default as Command;
  parser.command({
    command: usage,
    describe: entry.summary,
    builder: async (inner) => {
      if (entry.example) inner.epilogue(`Example: kernel ${entry.example}`);
      return (await load()).options?.(inner) ?? inner;
    },
    handler: async (args) => {
      if (typeof args.C === 'string') enterFolder(args.C);
      answer(await (await load()).run(args));
    },
  });
}

/** Answers a missing or mistyped command, at the top or in a group. */
function addFallback(parser: Argv, group: string, usages: readonly string[]): void {
  const prefix = `kernel ${group}`.trim();
  const names = [...new Set(usages.map(firstWord))];
  parser.command(
    '$0 [words..]',
    false,
    (inner) => inner.strict(false).hide('words'),
    ({ words }) => {
      const [word] = Array.isArray(words) ? words.map(String) : [];
      const cause = word
        ? `"${prefix} ${word}" is not a command.${suggestion(word, names)}`
        : `${prefix} needs one of: ${names.join(', ')}.`;
      throw new Failure('usage', cause, `${prefix} --help`);
    },
  );
}

/** yargs lays out a command's help at every call, in case it is wanted later. That is a tenth of a quick command. */
function skipUnaskedHelp(parser: Argv): void {
  type Internals = { getInternalMethods(): { getUsageInstance(): { cacheHelpMessage(): void } } };
  (parser as unknown as Internals).getInternalMethods().getUsageInstance().cacheHelpMessage = () => {};
}

export function buildParser(answer: Answer, helpCommand: string): Argv {
  const parser = yargs()
    .scriptName('kernel')
    .usage('kernel <command> [options]')
    .locale('en')
    .parserConfiguration({
      'populate--': true,
      'parse-numbers': false,
      'parse-positional-numbers': false,
      'dot-notation': false,
    })
    .option('json', { type: 'boolean', describe: 'Print one JSON value, errors included' })
    .option('C', { type: 'string', requiresArg: true, describe: 'Start in this folder' })
    .version(version)
    .alias('help', 'h')
    .strict()
    .wrap(Math.min(110, process.stdout.columns ?? 110))
    .fail((message, error) => {
      throw error && error.name !== 'YError' ? error : new Failure('usage', message ?? error.message, helpCommand);
    });
  skipUnaskedHelp(parser);

  for (const name of new Set(COMMANDS.map(({ usage }) => firstWord(usage)))) {
    const entries = COMMANDS.filter(({ usage }) => firstWord(usage) === name);
    const summary = GROUPS[name];
    if (!summary) {
      for (const entry of entries) addCommand(parser, entry, entry.usage, answer);
      continue;
    }
    parser.command(name, summary, (group) => {
      const inGroup = (entry: Entry) => entry.usage.slice(name.length + 1);
      for (const entry of entries) addCommand(group, entry, inGroup(entry), answer);
      addFallback(group, name, entries.map(inGroup));
    });
  }
  addFallback(
    parser,
    '',
    COMMANDS.filter(({ summary }) => summary).map(({ usage }) => usage),
  );
  return parser;
}

function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** Runs one command line and returns its exit code. */
export async function main(argv: string[]): Promise<number> {
  const own = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  const wantsJson = own.includes('--json');
  if (wantsJson) useMachineOutput();
  const called = COMMANDS.map(({ usage }) => usage.replace(/ [<[].*/, '')).find((name) =>
    ` ${own.join(' ')} `.includes(` ${name} `),
  );
  let reply: Reply | undefined;
  try {
    const parser = buildParser(
      (given) => {
        reply = given;
      },
      called ? `kernel ${called} --help` : 'kernel --help',
    );
    await parser.parseAsync(argv.length > 0 ? argv : ['--help'], {}, (_error, _args, help) => {
      if (help) reply ??= { json: { help }, raw: `${help}\n` };
    });
  } catch (error) {
    const failure = asFailure(error);
    const { kind, message, details, next } = failure;
    if (wantsJson) printRaw(toJson({ ok: false, error: { kind, message, details, next } }));
    else say(failureLines(failure));
    return EXIT[kind];
  }
  if (!reply) return EXIT.done;
  if (wantsJson) printRaw(toJson(reply.json));
  else if (reply.raw !== undefined) printRaw(reply.raw);
  else print(reply.lines ?? []);
  return reply.exitCode ?? EXIT.done;
}

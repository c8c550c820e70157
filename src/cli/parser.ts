import yargs, { type Argv } from 'yargs';
import { Failure } from '../base/failure.ts';
import type { CommandLine } from '../base/next.ts';
import { version } from '../base/package.ts';
import { suggestion } from '../base/suggest.ts';
import type { Command, Reply } from './command.ts';
import { enterFolder } from './folder.ts';
import { COMMANDS, type Entry, firstWord, GROUPS, nameOf, wordsAfter } from './table.ts';

type Answer = (reply: Reply) => void;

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

/** Answers a bare `kernel`, and a missing or mistyped command at the top or in a group. */
function addFallback(parser: Argv, group: string, answer: Answer): void {
  const prefix: CommandLine = group ? `kernel ${group}` : 'kernel';
  const names = wordsAfter(group && `${group} `);
  parser.command(
    '$0 [words..]',
    false,
    (inner) => inner.strict(false).hide('words'),
    async ({ words, C }) => {
      const [word] = Array.isArray(words) ? words.map(String) : [];
      if (!word && !group) {
        if (typeof C === 'string') enterFolder(C);
        return answer(await (await import('./here.ts')).here());
      }
      const elsewhere = COMMANDS.map(nameOf).filter((name) => name.split(' ')[1] === word);
      const meant = `Did you mean ${elsewhere.map((name) => `"kernel ${name}"`).join(' or ')}?`;
      const cause = word
        ? `"${prefix} ${word}" is not a command.${elsewhere.length > 0 ? ` ${meant}` : suggestion(word, names)}`
        : `"${prefix}" needs one of: ${names.join(', ')}.`;
      throw new Failure('usage', cause, `${prefix} --help`);
    },
  );
}

/** yargs lays out a command's help at every call, in case it is wanted later. That is a tenth of a quick command. */
function skipUnaskedHelp(parser: Argv): void {
  type Internals = { getInternalMethods(): { getUsageInstance(): { cacheHelpMessage(): void } } };
  (parser as unknown as Internals).getInternalMethods().getUsageInstance().cacheHelpMessage = () => {};
}

export function buildParser(answer: Answer, helpCommand: CommandLine): Argv {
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
      addFallback(group, name, answer);
    });
  }
  addFallback(parser, '', answer);
  return parser;
}

/** The part of yargs' own record of the options that its published types leave out. */
interface Declared {
  key: Record<string, unknown>;
  alias: Record<string, string[]>;
  boolean: string[];
  choices: Record<string, string[] | undefined>;
}

/** The flags that a command takes, as typed, the global ones included. */
export async function declaredFlags(entry: Entry | undefined) {
  const parser = buildParser(() => {}, 'kernel --help');
  ((await entry?.load())?.default as Command | undefined)?.options?.(parser);
  const { key, alias, boolean, choices } = (parser as unknown as { getOptions(): Declared }).getOptions();
  const positionals: string[] = entry?.usage.match(/(?<=[<[])\w+/g) ?? [];
  const typed = (names: string[]) =>
    names.filter((name) => !positionals.includes(name)).map((name) => (name.length > 1 ? `--${name}` : `-${name}`));
  const flags = [...new Set(typed([...Object.keys(key), ...Object.values(alias).flat()]))];
  return { flags, negations: typed(boolean.map((name) => `no-${name}`)), choices };
}

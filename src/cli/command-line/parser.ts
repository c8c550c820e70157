import yargs, { type ArgumentsCamelCase, type Argv } from 'yargs';
import type { Command } from '../command.ts';
import type { Entry } from '../table.ts';
import { asFlag, operandsOf } from './route.ts';
import { usageFailure } from './usage-failures.ts';

const WIDEST_HELP = 110;

/** The part of yargs' own record of the options that its published types leave out. */
interface Declared {
  key: Record<string, unknown>;
  alias: Record<string, string[]>;
  array: string[];
  boolean: string[];
  hiddenOptions: string[];
  choices: Record<string, string[] | undefined>;
}

const declaredIn = (parser: Argv) => (parser as unknown as { getOptions(): Declared }).getOptions();

const operandNames = (entry: Entry): string[] => operandsOf(entry).match(/\w+/g) ?? [];

export async function loadCommand(entry: Entry): Promise<Command> {
  return (await entry.load()).default as Command;
}

function withOptions(parser: Argv, command: Command): Argv {
  return (command.options?.(parser) ?? parser)
    .option('json', { type: 'boolean', describe: 'Print one JSON value, errors included' })
    .option('C', { type: 'string', array: true, nargs: 1, describe: 'Start in this folder' })
    .option('help', { type: 'boolean', alias: 'h', describe: 'Show this help' });
}

// yargs' own help would take the last word of `kernel log needs help` for a request.
const newParser = () => yargs().locale('en').help(false).version(false);

/** A parser that knows one command, as its default: for any other, yargs lays out the help at every call. */
function parserFor(entry: Entry, command: Command, onDeclared?: (declared: Declared) => void): Argv {
  return newParser()
    .parserConfiguration({
      'populate--': true,
      'parse-numbers': false,
      'parse-positional-numbers': false,
      'dot-notation': false,
    })
    .strict()
    .command(`$0${operandsOf(entry)}`, false, (parser) => {
      withOptions(parser, command);
      onDeclared?.(declaredIn(parser));
    });
}

/** The flags that a command takes, as typed, the global ones included. */
export function declaredFlags(entry: Entry, command: Command) {
  const { key, alias, boolean, hiddenOptions, choices } = declaredIn(withOptions(newParser(), command));
  const typed = (names: string[]) =>
    names.filter((name) => !operandNames(entry).includes(name) && !hiddenOptions.includes(name)).map(asFlag);
  const flags = [...new Set(typed([...Object.keys(key), ...Object.values(alias).flat()]))];
  return { flags, negations: typed(boolean.map((name) => `no-${name}`)), choices };
}

/** `args` come without the command's name. Of an option that takes one value and is given twice, the last counts. */
export function parse(entry: Entry, command: Command, args: readonly string[]) {
  let lists: string[] = [];
  const parsed: ArgumentsCamelCase<{ C?: string[] }> = parserFor(entry, command, ({ array }) => {
    lists = ['_', '--', ...operandNames(entry), ...array];
  })
    .fail((message, error) => {
      throw usageFailure(message ?? error.message, entry, declaredFlags(entry, command), args);
    })
    .parseSync(args);
  for (const [name, value] of Object.entries(parsed)) {
    const flag = name.replace(/(?<=.)[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    if (Array.isArray(value) && !lists.includes(flag)) parsed[name] = value.at(-1);
  }
  return parsed;
}

export function commandHelp(entry: Entry, command: Command): Promise<string> {
  const parser = parserFor(entry, command)
    .usage(`kernel ${entry.usage}\n\n${entry.summary || ''}`)
    .wrap(Math.min(WIDEST_HELP, process.stdout.columns || WIDEST_HELP));
  return (entry.example ? parser.epilogue(`Example: kernel ${entry.example}`) : parser).getHelp();
}

import { COMMANDS, type Entry, GROUPS } from '../table.ts';

export const nameOf = ({ usage }: Entry) => usage.replace(/ [<[].*/, '');

/** What follows the name in a command's usage, with its space. */
export const operandsOf = (entry: Entry) => entry.usage.slice(nameOf(entry).length);

export const asFlag = (name: string) => (name.length > 1 ? `--${name}` : `-${name}`);

export const spelled = (name: string) => (name ? (`kernel ${name}` as const) : 'kernel');

export const isGroup = (word: string) => Object.hasOwn(GROUPS, word);

/** The commands of a group that the help shows; without a group, all. */
export function commandsIn(group = ''): Entry[] {
  return COMMANDS.filter(({ usage, summary }) => summary && (!group || usage.startsWith(`${group} `)));
}

/** The words that can follow `kernel`, or a group's name. */
export function wordsAfter(group = ''): string[] {
  return [...new Set(commandsIn(group).flatMap((entry) => nameOf(entry).split(' ')[group ? 1 : 0] ?? []))];
}

/** What comes before `--`. The rest is text, or another program's. */
export function ownArguments(args: readonly string[]): readonly string[] {
  return args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
}

export interface Route {
  /** What is no option, without a leading `help`. */
  words: string[];
  entry: Entry | undefined;
  /** The arguments without the command's name. */
  rest: string[];
  wantsHelp: boolean;
}

/** Finds the command without parsing, so that only its own options need be loaded and declared. */
export function route(args: readonly string[]): Route {
  const own = ownArguments(args);
  const places = own.flatMap((arg, at) => (arg.startsWith('-') || own[at - 1] === '-C' ? [] : at));
  const isHelpWord = own[places[0] ?? -1] === 'help';
  const words = places.slice(isHelpWord ? 1 : 0).map((at) => own[at] ?? '');
  const name = words.slice(0, isGroup(words[0] ?? '') ? 2 : 1);
  const naming = places.slice(0, name.length);
  return {
    words,
    entry: COMMANDS.find((entry) => nameOf(entry) === name.join(' ')),
    rest: args.filter((_, at) => !naming.includes(at)),
    wantsHelp: isHelpWord || own.includes('--help') || own.includes('-h'),
  };
}

import { suggestion } from '../../base/suggest.ts';
import { BARE, COMMANDS, type Entry } from '../table.ts';
import { declaredFlags, loadCommand } from './parser.ts';
import { isGroup, nameOf, spelled, wordsAfter } from './route.ts';
import { unknownFlag } from './usage-failures.ts';

// Only where a shell would start it, or after a label such as "Next:", so that a sentence about kernel is no command.
const START = /(?=kernel \S)(?<=(?:^|[$:;&|("']|\bnpx(?: -\S+)*|^\s*-|\b[A-Z_]+=\S*)\s*)(?<![\w/.-])/;
const QUOTED = /"[^"]*"|'[^']*'|<[^<>]*>/g;
const END = /\s(?:--|\|\||&&?|#)(?:\s|$)|\s\|\s(?!-)|\s\d?>|[;,)"']|\.(?:\s|$)|\s{2}/;
const GLOBAL_OPTIONS = / (?:-C \S+|--json)(?!\S)/g;
const LITERAL = /^[a-z][a-z|-]*$/;

/** The words of each `kernel` command in a line of code, with its quoted values and placeholders as `_`. */
function mentionsIn(code: string): string[][] {
  const start = code.search(START);
  const commands = start < 0 ? [] : code.slice(start).replace(QUOTED, '_').split(START);
  return commands.map((text) => {
    const [own = ''] = text.split(END, 1);
    return own.replace(GLOBAL_OPTIONS, '').trim().split(/\s+/).slice(1);
  });
}

async function flagFaults(entry: Entry, words: readonly string[]): Promise<string[]> {
  if (words.length === 0) return [];
  const declared = declaredFlags(entry, await loadCommand(entry));
  const command = spelled(nameOf(entry));
  const given = words.join(' ').matchAll(/(?<=^|[\s[|])(--?([a-zA-Z][\w-]*))(?:[ =]([a-z][a-z|-]*)(?=$|[\s\]]))?/g);
  return [...given].flatMap(([, flag = '', name = '', value]) => {
    const unknown = unknownFlag(flag, entry, declared);
    if (unknown) return unknown;
    const allowed = declared.choices[name];
    const wrong = allowed && value?.split('|').find((one) => !allowed.includes(one));
    return wrong ? `"${command} ${flag}" does not take ${wrong}.${suggestion(wrong, allowed)}` : [];
  });
}

async function faultsOf(words: readonly string[], group = ''): Promise<string[]> {
  const [word = '', ...rest] = words;
  if (!LITERAL.test(word)) return word.startsWith('-') ? flagFaults(BARE, words) : [];
  if (word.includes('|')) {
    return (await Promise.all(word.split('|').map((one) => faultsOf([one, ...rest], group)))).flat();
  }
  if (!group && isGroup(word)) return faultsOf(rest, word);
  const name = `${group} ${word}`.trim();
  const entry = COMMANDS.find((one) => nameOf(one) === name);
  if (!entry) {
    return [`"kernel ${name}" is not a command.${suggestion(word, wordsAfter(group))}`];
  }
  const isExtra = entry.usage === nameOf(entry) && LITERAL.test(rest[0] ?? '');
  return isExtra ? [`"kernel ${entry.usage}" takes no "${rest[0]}".`] : flagFaults(entry, rest);
}

/** Holds each `kernel` command in a line of code against the command table, and runs none of them. */
export async function commandFaults(code: string): Promise<string[]> {
  return (await Promise.all(mentionsIn(code).map((words) => faultsOf(words)))).flat();
}

import { Failure } from '../../base/failure.ts';
import type { CommandLine } from '../../base/next.ts';
import { suggestion } from '../../base/suggest.ts';
import type { Entry } from '../table.ts';
import { asFlag, commandsIn, isGroup, nameOf, operandsOf, ownArguments, spelled, wordsAfter } from './route.ts';

type Flags = Record<'flags' | 'negations', readonly string[]>;

/** For words that name no command. */
export function unknownCommand([first = '', second]: readonly string[]): Failure {
  const [group, word] = isGroup(first) ? [first, second] : ['', first];
  const help: CommandLine = `${spelled(group)} --help`;
  if (word === undefined) {
    return new Failure('usage', `"${spelled(group)}" needs one of: ${wordsAfter(group).join(', ')}.`, help);
  }
  const names = commandsIn().map(nameOf);
  const elsewhere = names.filter((name) => name.split(' ').at(-1) === word).map((name) => `"kernel ${name}"`);
  const meant = elsewhere.length > 0 ? ` Did you mean ${elsewhere.join(' or ')}?` : suggestion(word, wordsAfter(group));
  return new Failure('usage', `"${spelled(group)} ${word}" is not a command.${meant}`, help);
}

const quotedName = (entry: Entry) => `"${spelled(nameOf(entry))}"`;

/** The fault in a flag as typed, if the command does not have it. */
export function unknownFlag(typed: string, entry: Entry, { flags, negations }: Flags): string | undefined {
  if (flags.includes(typed) || negations.includes(typed)) return undefined;
  return `${quotedName(entry)} has no ${typed}.${suggestion(typed, flags)}`;
}

/** yargs names no missing operand, and spells flags without their dashes. */
function inPlainWords(message: string, entry: Entry): string {
  const name = quotedName(entry);
  const subject = message.replace(/^.*?:\s+/s, '');
  const flags = subject.replace(/\w[\w-]*/g, asFlag);
  if (message.startsWith('Not enough non-option')) return `${name} needs${operandsOf(entry)}.`;
  if (message.startsWith('Not enough arguments')) return `${flags} needs a value.`;
  if (message.startsWith('Missing required')) return `${name} needs ${flags}.`;
  if (message.startsWith('Unknown argument')) return `${name} takes no "${subject}".`;
  if (message.startsWith('Implications failed')) return `${flags.replace('->', 'needs')}.`;
  const [, option, value = '', choices = ''] = /^Argument: (.+?), Given: "(.*?)".*Choices: (.*)/s.exec(subject) ?? [];
  if (option) return `"${value}" is no ${option}.${suggestion(value, choices.match(/[\w-]+/g) ?? [])}`;
  return message.replace(/\.?$/, '.');
}

/** For what yargs refused. A mistyped flag comes first, since it is what makes the real one missing. */
export function usageFailure(message: string, entry: Entry, declared: Flags, args: readonly string[]): Failure {
  const typed = ownArguments(args).flatMap((arg) => /^(?:--[\w-]+(?==|$)|-[a-z]$)/i.exec(arg) ?? []);
  const cause = typed.map((flag) => unknownFlag(flag, entry, declared)).find(Boolean) ?? inPlainWords(message, entry);
  const example = entry.example ? [`Example: kernel ${entry.example}`] : [];
  return new Failure('usage', cause, `${spelled(nameOf(entry))} --help`, example);
}

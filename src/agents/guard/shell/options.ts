import { nameAndValue } from './call.ts';

export interface Syntax {
  /** The options that take a value, separated by spaces. */
  valued?: string;
  /** Short options whose value, if they have one, is the rest of the word. */
  attached?: string;
  /** Options end at the first operand, as for a program that starts another. */
  stopsAtOperand?: boolean;
}

/** Like git and getopt, this takes the start of a long option for the whole. */
function spells(typed: string, option: string): boolean {
  return typed === option || (typed.length > 3 && typed.startsWith('--') && option.startsWith(typed));
}

/** A program's arguments, sorted into options and operands. */
export class Options {
  readonly operands: string[] = [];
  readonly #given: { name: string; value: string }[] = [];

  constructor(args: readonly string[], { valued = '', attached = '', stopsAtOperand = false }: Syntax = {}) {
    const takesValue = (name: string) => valued.split(' ').some((option) => spells(name, option));
    let hasEnded = false;
    for (let at = 0; at < args.length; at++) {
      const word = args[at] ?? '';
      if (hasEnded || !/^-./s.test(word)) {
        this.operands.push(word);
        hasEnded ||= stopsAtOperand;
      } else if (word === '--') {
        hasEnded = true;
      } else if (word.startsWith('--')) {
        const [name, value] = nameAndValue(word);
        this.#given.push({ name, value: name === word && takesValue(name) ? (args[++at] ?? '') : value });
      } else {
        for (let letter = 1; letter < word.length; letter++) {
          const [name, rest] = [`-${word[letter]}`, word.slice(letter + 1)];
          const isValued = takesValue(name);
          this.#given.push({ name, value: isValued ? rest || (args[++at] ?? '') : '' });
          if (isValued || attached.split(' ').includes(name)) break;
        }
      }
    }
  }

  /** `names` are separated by spaces. */
  values(names: string): string[] {
    const wanted = names.split(' ');
    return this.#given.filter(({ name }) => wanted.some((option) => spells(name, option))).map(({ value }) => value);
  }

  has(names: string): boolean {
    return this.values(names).length > 0;
  }
}

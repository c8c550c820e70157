import { snakeCase } from './fields.ts';

// A schema library took a quarter of the time of a command that reads ten thousand files.

class Misfit extends Error {}

/** Takes what YAML gave for a field. A field without a value may come as '' or as []. */
type Reader<Value> = (given: unknown) => Value;

const isEmpty = (given: unknown) => given === undefined || (given as string).length === 0;

function text(given: unknown): string {
  const trimmed = typeof given === 'string' ? given.trim() : undefined;
  if (trimmed) return trimmed;
  throw new Misfit(trimmed === '' || isEmpty(given) ? 'is missing' : 'must be text; put it in double quotes');
}

const word = (given: unknown) => text(given).toLowerCase();
const optionalText = (given: unknown) => (isEmpty(given) ? undefined : text(given));

function listOf(read: Reader<string>): Reader<string[]> {
  return (given) => (Array.isArray(given) ? given.map(read) : isEmpty(given) ? [] : [read(given)]);
}

function oneOf<const Word extends string>(words: readonly Word[]): Reader<Word> {
  return (given) => {
    const found = words[words.indexOf(word(given) as Word)];
    if (found) return found;
    throw new Misfit(`must be one of: ${words.join(', ')}`);
  };
}

const [texts, ids] = [listOf(text), listOf(word)];

function scope(given: unknown): string[] {
  if (isEmpty(given)) throw new Misfit('must list at least one glob');
  return texts(given);
}

/** The keys are in the order of the file. */
export const FIELDS = {
  task: {
    id: word,
    title: text,
    status: oneOf(['open', 'done', 'closed']),
    created: optionalText,
    scope,
    criteria: texts,
    verify: texts,
    blockedBy: ids,
    finished: optionalText,
    finishedBy: optionalText,
    reason: optionalText,
    evidence: texts,
    digest: optionalText,
  },
  adr: {
    id: word,
    title: text,
    status: oneOf(['proposed', 'accepted', 'rejected']),
    created: optionalText,
    scope,
    constraint: text,
    supersedes: ids,
    enforcedBy: texts,
    decided: optionalText,
    decidedBy: optionalText,
    reason: optionalText,
    signature: optionalText,
  },
};

type Readers = Record<string, Reader<unknown>>;
type OptionalKey<Of extends Readers> = {
  [Key in keyof Of]: undefined extends ReturnType<Of[Key]> ? Key : never;
}[keyof Of];
type Values<Of extends Readers> = { [Key in Exclude<keyof Of, OptionalKey<Of>>]: ReturnType<Of[Key]> } & {
  [Key in OptionalKey<Of>]?: ReturnType<Of[Key]>;
};

export type TaskFields = Values<typeof FIELDS.task>;
export type AdrFields = Values<typeof FIELDS.adr>;

/** Sets each field on `target`. Returns a sentence about the first one that does not fit. */
export function readFields(readers: Readers, given: Record<string, unknown>, target: object): string | undefined {
  for (const key in readers) {
    try {
      (target as Record<string, unknown>)[key] = readers[key]?.(given[key]);
    } catch (error) {
      if (error instanceof Misfit) return `"${snakeCase(key)}" ${error.message}.`;
      throw error;
    }
  }
  return undefined;
}

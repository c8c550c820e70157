import type lint from '@commitlint/lint';

export const USUAL_TYPES = 'feat fix docs style refactor perf test build ci chore revert'.split(' ');

const HEADER = /^([^\s():!,]+)(?:\((.*?\S.*?)\))?!?: +(\S.*)$/;
/** The type and scope lie within this, and commitlint's parser slows down steeply on longer lines. */
const LONGEST_HEADER = 250;

/** The type of a subject that has the conventional shape, in lower case: the specification ignores case. */
export function typeOf(subject: string): string | undefined {
  return HEADER.exec(subject.slice(0, LONGEST_HEADER))?.[1]?.toLowerCase();
}

function refusal(cause: string): string {
  return `The message does not follow Conventional Commits: ${cause}.`;
}

/** Says why a message breaks Conventional Commits, or nothing. Case, length and full stops are not its business. */
export function conventionalJudge(extraTypes: readonly string[] = []) {
  const types = [...new Set([...USUAL_TYPES, ...extraTypes.map((type) => type.toLowerCase())])];
  const rules: Parameters<typeof lint>[1] = {
    'type-empty': [2, 'never'],
    'type-enum': [2, 'always', types],
    'subject-empty': [2, 'never'],
    'body-leading-blank': [2, 'always'],
  };
  const options = {
    defaultIgnores: false,
    parserOpts: { headerPattern: HEADER, headerCorrespondence: ['type', 'scope', 'subject'] },
  };
  return async (text: string): Promise<string | undefined> => {
    const [subject = '', second = ''] = text.split('\n', 2);
    if (types.includes(typeOf(subject) ?? '') && !second.trim()) return undefined;
    if (/^\S+:\u00a0/.test(subject)) return refusal('the space after the colon is a no-break space; type a plain one');
    // Any second line stands for the body: commitlint would let a footer follow the subject with no blank line.
    const outline = subject.slice(0, LONGEST_HEADER).replace(/^[^\s(:]+/, (type) => type.toLowerCase());
    const { default: lint } = await import('@commitlint/lint');
    const { errors } = await lint(second.trim() ? `${outline}\nbody` : outline, rules, options);
    const isShapeless = errors.some(({ name }) => name === 'type-empty');
    const shape = `write the subject as "type: description" or "type(scope): description", where type is one of ${types.join(', ')}`;
    const faults = isShapeless ? shape : errors.map(({ message }) => message).join('; ');
    return faults ? refusal(faults) : undefined;
  };
}

const FIXUP = /^(?:fixup|squash|amend)! \S/;

/** Subjects that git, a forge or `npm version` writes, whole. A forge's squash-merge adds the request's number. */
const GENERATED = [
  FIXUP,
  /^(?:Revert|Reapply) ".+"(?: \([#!]\d+\))?$/,
  /^Squashed commit of the following:$/,
  /^Squashed '.+' (?:content from commit [0-9a-f]+|changes from [0-9a-f]+\.\.[0-9a-f]+)$/,
  /^v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/,
];

/** The same message, whichever editor saved it. */
export function tidy(text: string): string {
  return text.replace(/\r\n?/g, '\n').trim();
}

export function subjectOf(text: string): string {
  return (tidy(text).split('\n', 1)[0] ?? '').trim();
}

/** A commit that `git rebase --autosquash` is meant to fold into another. */
export function isFixup(text: string): boolean {
  return FIXUP.test(subjectOf(text));
}

export function isGenerated(text: string): boolean {
  const subject = subjectOf(text);
  return GENERATED.some((shape) => shape.test(subject));
}

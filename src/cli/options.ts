/** An option that takes one text. Given twice, it keeps both, as paragraphs. */
export function textOption(describe: string) {
  const coerce = (given: string | string[]) => [given].flat().join('\n\n');
  return { type: 'string', requiresArg: true, describe, coerce } as const;
}

/** An option that may be given several times. */
export function textList(describe: string) {
  return { type: 'string', array: true, requiresArg: true, describe } as const;
}

/** An option that names one thing. */
export function oneValue(describe: string) {
  return { type: 'string', requiresArg: true, describe } as const;
}

/** An option that takes a number of at least `least`. */
export function numberOption(flag: string, describe: string, usual: number, least: number) {
  const coerce = (given: number | number[]) => {
    const number = [given].flat().at(-1) ?? usual;
    if (number >= least) return number;
    throw new Error(`${flag} takes a number, ${least} or more.`);
  };
  return { type: 'number', requiresArg: true, default: usual, describe, coerce } as const;
}

export const APPROVAL_REASON = textOption('Why; it is recorded with the approval');
export const OVERRIDE = textOption('Lift one refusal, for this reason (a person only)');

/** What follows `--`. */
export function passedOn(args: Record<string, unknown>): string[] {
  return [args['--'] ?? []].flat().map(String);
}

/** An option that takes one text. Given twice, it keeps both, as paragraphs. */
export function textOption(describe: string) {
  const coerce = (given: string | string[]) => [given].flat().join('\n\n');
  return { type: 'string', requiresArg: true, describe, coerce } as const;
}

/** An option that may be given several times. */
export function textList(describe: string) {
  return { type: 'string', array: true, requiresArg: true, describe } as const;
}

/** An option that names one thing. Given twice, the last counts. */
export function oneValue(describe: string) {
  const coerce = (given: string | string[]) => [given].flat().at(-1);
  return { type: 'string', requiresArg: true, describe, coerce } as const;
}

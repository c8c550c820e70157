import { distance } from 'fastest-levenshtein';

/** ` Did you mean "x"?` where one of the choices is close to the word, else the list of choices. */
export function suggestion(word: string, choices: readonly string[]): string {
  const [best] = choices
    .map((choice) => ({ choice, edits: distance(word.toLowerCase(), choice.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
  if (!best) return '';
  const isClose = best.edits <= Math.max(2, Math.floor(word.length / 3));
  return isClose ? ` Did you mean "${best.choice}"?` : ` The choices are: ${choices.join(', ')}.`;
}

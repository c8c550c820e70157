import { distance } from 'fastest-levenshtein';

/** The choice that the word is a slip for, where there is one. */
export function closeMatch(word: string, choices: readonly string[]): string | undefined {
  const [best] = choices
    .map((choice) => ({ choice, edits: distance(word.toLowerCase(), choice.toLowerCase()) }))
    .sort((a, b) => a.edits - b.edits);
  return best && best.edits <= Math.max(2, Math.floor(word.length / 3)) ? best.choice : undefined;
}

/** ` Did you mean "x"?` where one of the choices is close to the word, else the list of choices. */
export function suggestion(word: string, choices: readonly string[]): string {
  if (choices.length === 0) return '';
  const meant = closeMatch(word, choices);
  return meant === undefined ? ` The choices are: ${choices.join(', ')}.` : ` Did you mean "${meant}"?`;
}

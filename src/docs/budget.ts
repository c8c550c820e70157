import { listSome } from '../base/text.ts';

/** One piece of an agent's context. Neighbours with the same title share a heading. */
export interface ContextSection {
  title: string;
  text: string;
  /** The file or command that has it in full, for when it is left out. */
  source: string;
  /** It is given whatever the budget. */
  isRequired?: boolean | undefined;
}

interface FittedContext {
  text: string;
  included: ContextSection[];
  leftOut: ContextSection[];
}

/** In characters. Clients put a longer answer of a hook into a file, or cut it. */
export const DEFAULT_BUDGET = 9000;

function rendered(section: ContextSection, previous: ContextSection | undefined): string {
  return `${previous?.title === section.title ? '' : `\n## ${section.title}\n\n`}${section.text.trim()}\n`;
}

function leftOutNote(sections: readonly ContextSection[], room: number): string {
  const sources = [...new Set(sections.map(({ source }) => source))];
  const note = (most: number) =>
    `\n## Left out\n\nOver the budget; read what you need, or raise --budget: ${listSome(sources, most)}\n`;
  let most = Math.min(sources.length, 40);
  while (most > 1 && note(most).length > room) most--;
  return note(most);
}

function fill(sections: readonly ContextSection[], budget: number) {
  const required = sections.filter(({ isRequired }) => isRequired);
  let room = budget - required.reduce((sum, one) => sum + rendered(one, undefined).length, 0);
  const included: ContextSection[] = [];
  const leftOut: ContextSection[] = [];
  let text = '';
  for (const section of sections) {
    const piece = rendered(section, included.at(-1));
    if (!section.isRequired && piece.length > room) {
      leftOut.push(section);
      continue;
    }
    if (!section.isRequired) room -= piece.length;
    included.push(section);
    text += piece;
  }
  return { text, included, leftOut };
}

/** Takes whole sections in their order of importance, and names those that did not fit. */
export function fitToBudget(sections: readonly ContextSection[], budget: number): FittedContext {
  const whole = fill(sections, budget);
  if (whole.leftOut.length === 0) return { ...whole, text: whole.text.trimStart() };
  const fitted = fill(sections, budget - leftOutNote(whole.leftOut, budget / 5).length - 80);
  return { ...fitted, text: (fitted.text + leftOutNote(fitted.leftOut, budget - fitted.text.length)).trimStart() };
}

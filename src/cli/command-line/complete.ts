import type { Reply } from '../reply.ts';
import { BARE } from '../table.ts';
import { declaredFlags, loadCommand } from './parser.ts';
import { isGroup, route, wordsAfter } from './route.ts';

async function candidates(before: readonly string[], current: string): Promise<string[]> {
  const { words, entry } = route(before);
  const previous = before.at(-1) ?? '';
  if (before.includes('--') || previous === '-C') return [];
  if (!entry && !current.startsWith('-')) return words.every(isGroup) && !words[1] ? wordsAfter(words[0]) : [];
  const called = entry ?? BARE;
  const { flags, choices } = declaredFlags(called, await loadCommand(called));
  if (current.startsWith('-')) return flags;
  const operand = called.usage.includes(`${previous} [`) ? /\[(\w+)/.exec(called.usage)?.[1] : undefined;
  return choices[operand ?? /^--(.+)/.exec(previous)?.[1] ?? ''] ?? [];
}

/** Answers the completion script, which sends the words after `kernel`. yargs cannot see into lazily loaded commands. */
export async function complete(words: readonly string[]): Promise<Reply> {
  const current = words.at(-1) ?? '';
  const lines = (await candidates(words.slice(0, -1), current)).filter((word) => word.startsWith(current));
  return { json: { words: lines }, lines };
}

import type { Reply } from './command.ts';
import { declaredFlags } from './parser.ts';
import { calledEntry, wordsAfter } from './table.ts';

async function candidates(before: readonly string[], current: string): Promise<string[]> {
  const entry = calledEntry(before);
  const { flags, choices } = await declaredFlags(entry);
  if (current.startsWith('-')) return flags;
  if (entry) return choices[before.at(-1)?.replace(/^--/, '') ?? ''] ?? [];
  return wordsAfter(before.map((word) => `${word} `).join(''));
}

/** Answers the completion script, which sends the words after `kernel`. yargs cannot see into lazily loaded commands. */
export async function complete(words: readonly string[]): Promise<Reply> {
  const current = words.at(-1) ?? '';
  const lines = (await candidates(words.slice(0, -1), current)).filter((word) => word.startsWith(current));
  return { json: lines, lines };
}

import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { lines, readText } from '../base/text.ts';
import type { Repo } from './repo.ts';
import { fields, git } from './run.ts';

/** Makes git ignore these files in every worktree of this clone, without a tracked change. */
export function excludeLocally({ commonDir }: Pick<Repo, 'commonDir'>, paths: readonly string[]): void {
  const file = join(commonDir, 'info', 'exclude');
  const text = readText(file) ?? '';
  const present = new Set(lines(text));
  const missing = paths.map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&')}`).filter((line) => !present.has(line));
  if (missing.length === 0) return;
  mkdirSync(join(commonDir, 'info'), { recursive: true });
  appendFileSync(file, `${/[^\n]$/.test(text) ? '\n' : ''}# Written by kernel\n${missing.join('\n')}\n`);
}

export async function trackedUnder(repo: Repo, folders: readonly string[]): Promise<string[]> {
  return fields(await git(repo, ['ls-files', '-z', '--', ...folders]));
}

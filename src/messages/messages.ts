import { readText } from '../base/text.ts';
import type { Repo } from '../git/repo.ts';
import type { CommitsConfig } from '../project/schema-commits.ts';
import type { Finding } from '../rules/finding.ts';

export interface Message {
  text: string;
  commit?: string;
  isMerge: boolean;
}

const CONVENTIONAL = /^(?:build|chore|ci|docs|feat|fix|perf|refactor|revert|style|test)(?:\([^()]+\))?!?: \S/;

/** The text that git will store from the file that it hands to the commit-msg hook. */
export async function storedMessage(_repo: Pick<Repo, 'root' | 'gitDir'>, file: string): Promise<string> {
  const text = readText(file) ?? '';
  return (process.env.GIT_EDITOR === ':' ? text : text.replace(/^#.*\n?/gm, '')).trim();
}

export function isFixup(text: string): boolean {
  return /^(?:fixup|squash|amend)! \S/.test(text);
}

export async function checkMessages(
  _root: string,
  config: CommitsConfig | undefined,
  messages: readonly Message[],
): Promise<Finding[]> {
  return messages
    .filter(({ text, isMerge }) => text && !isMerge && !isFixup(text) && !/^Revert ".*"$/m.test(text))
    .filter(({ text }) => config?.conventional && !CONVENTIONAL.test(text))
    .map(({ commit }) => ({ commit, message: 'The message does not follow Conventional Commits.' }));
}

export function detectCommitStyle(subjects: readonly string[]): CommitsConfig {
  const conventional = subjects.filter((subject) => CONVENTIONAL.test(subject));
  return subjects.length >= 5 && conventional.length >= 0.9 * subjects.length ? { conventional: true } : {};
}

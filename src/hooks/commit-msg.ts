import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { checkMessages, storedMessage } from '../messages/messages.ts';
import { takeHandover } from './pass.ts';

export async function commitMsg([file = '']: readonly string[]): Promise<void> {
  const place = { root: process.cwd(), gitDir: resolve(process.env.GIT_DIR ?? '.git') };
  const handover = takeHandover(place.gitDir);
  const { commits } = handover ?? (await (await import('./message-verdict.ts')).policyInForce());
  const text = commits ? await storedMessage(place, resolve(file)) : '';
  const isMerge = existsSync(join(place.gitDir, 'MERGE_HEAD'));
  const findings = await checkMessages(place.root, commits, [{ text, isMerge }]);
  if (findings.length === 0 && !handover?.grants.length) return;
  await (await import('./message-verdict.ts')).enforceMessage(resolve(file), text, findings, handover?.grants ?? []);
}

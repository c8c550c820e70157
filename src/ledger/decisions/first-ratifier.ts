import { join } from 'node:path';
import { setJsonValue } from '../../project/edit-json.ts';
import { CONFIG_FILE, parseConfig } from '../../project/parse-config.ts';
import { adoptPolicy } from '../../project/policy.ts';
import { locatePolicy } from '../../project/project.ts';
import { writeAtomic } from '../../store/files.ts';
import type { Ledger } from '../place.ts';

function withRatifier(text: string, key: string): string {
  const { ratifiers } = parseConfig(text);
  if (ratifiers) return ratifiers.includes(key) ? text : setJsonValue(text, ['ratifiers', ratifiers.length], key);
  // On one line, as formatters want it.
  return setJsonValue(text, ['ratifiers'], '<list>').replace('"<list>"', JSON.stringify([key]));
}

/** Puts a key in kernel.json and in force here. Any other edit of that file still waits for its approval. */
export async function listFirstRatifier({ project }: Ledger, key: string): Promise<void> {
  const { holder, workingText, inForce, fetchedBlob, installation } = await locatePolicy(project.repo);
  writeAtomic(join(holder.root, CONFIG_FILE), withRatifier(workingText ?? '{}\n', key));
  if (inForce && (installation ?? fetchedBlob)) adoptPolicy(holder, withRatifier(inForce.text, key), fetchedBlob);
}

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Failure } from '../../base/failure.ts';
import { retryAfter } from '../../base/next.ts';
import { decode, unlessMissing } from '../../base/text.ts';
import { ignoredAmong, isTracked } from '../../git/disk.ts';
import { excludeLocally } from '../../git/exclude.ts';
import type { Config } from '../../project/schema.ts';
import { writeAtomic } from '../../store/files.ts';
import { parseEnv, rewriteEnv, type Variables } from '../env-file.ts';
import { namedEnvFiles } from '../environment.ts';
import type { Member } from '../record.ts';

/** An env file holds secrets, so one that no .gitignore names is ignored in this clone. Returns the untracked. */
export async function ignoreEnvFiles(member: Member, root: string, files: readonly string[]): Promise<string[]> {
  const ignored = await ignoredAmong({ root }, files);
  const untracked: string[] = [];
  for (const file of files) if (ignored.includes(file) || !(await isTracked({ root }, file))) untracked.push(file);
  excludeLocally(
    member,
    untracked.filter((file) => !ignored.includes(file)),
  );
  return untracked;
}

/** The files to write: the main checkout's untracked ones, or else the first that can be made. */
export async function chooseEnvFiles(member: Member, config: Config): Promise<string[]> {
  const named = namedEnvFiles(config, member);
  const existing = named.filter((file) => existsSync(join(member.source, file)));
  for (const files of [existing, ...named.map((file) => [file])]) {
    const untracked = await ignoreEnvFiles(member, member.root, files);
    if (untracked.length > 0) return untracked;
  }
  const cause = 'A workspace cannot have an env file of its own: each that is named is tracked by git, or is a folder.';
  throw new Failure('usage', cause, retryAfter('name an ignored file in "workspace.env" in kernel.json'));
}

function readEnvBytes(path: string): Buffer {
  const bytes = unlessMissing(() => readFileSync(path)) ?? Buffer.alloc(0);
  if (!bytes.includes(0)) return bytes;
  throw new Failure('usage', `${path} is saved as UTF-16.`, retryAfter('save it as UTF-8'));
}

/** Writes the member's env files from those in `from`. A variable that none assigns goes to the end of the last. */
export function writeEnvFiles({ root, envFiles }: Member, from: string, variables: Variables): void {
  const originals = envFiles.map((file) => ({ file, bytes: readEnvBytes(join(from, file)) }));
  const assigned = originals.flatMap(({ bytes }) => Object.keys(parseEnv(decode(bytes))));
  const unassigned = Object.keys(variables).filter((name) => !assigned.includes(name));
  for (const { file, bytes } of originals) {
    writeAtomic(join(root, file), rewriteEnv(bytes, variables, file === envFiles.at(-1) ? unassigned : []), 0o600);
  }
}

export function envFolder({ envFiles: [first = '.'] }: Member): string {
  return dirname(first);
}

import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { Failure } from '../../base/failure.ts';
import { retryAfter } from '../../base/next.ts';
import { decode, unlessMissing } from '../../base/text.ts';
import { ignoredAmong, isTracked } from '../../git/disk.ts';
import type { Config } from '../../project/schema.ts';
import { writeAtomic } from '../../store/files.ts';
import { parseEnv, rewriteEnv, type Variables } from '../env-file.ts';
import type { Member } from '../record.ts';

const USUAL_FILES = ['.env', '.env.local'];

/** Python projects often have a virtualenv named .env, which is no env file. */
export function namedEnvFiles({ workspace }: Config, { source }: Member): string[] {
  return [workspace?.env ?? USUAL_FILES]
    .flat()
    .map((file) => posix.normalize(file.replaceAll('\\', '/')))
    .filter((file) => !statSync(join(source, file), { throwIfNoEntry: false })?.isDirectory());
}

/** An env file holds secrets, so one that no .gitignore names is ignored in this clone. */
export async function ignoreEnvFiles({ commonDir }: Member, root: string, files: readonly string[]): Promise<string[]> {
  const ignored = await ignoredAmong({ root }, files);
  const kept: string[] = [];
  for (const file of files) {
    if (!ignored.includes(file) && (await isTracked({ root }, file))) continue;
    kept.push(file);
    if (ignored.includes(file)) continue;
    mkdirSync(join(commonDir, 'info'), { recursive: true });
    appendFileSync(join(commonDir, 'info', 'exclude'), `\n/${file.replace(/[[\]*?\\]/g, '\\$&')}\n`);
  }
  return kept;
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

import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../base/failure.ts';
import { sha256 } from '../base/hash.ts';
import { unlessMissing } from '../base/text.ts';
import type { Repo } from '../git/repo.ts';
import { listFolder, remove, writeAtomic } from '../store/files.ts';
import { timeStamp } from '../store/records.ts';
import { repoState } from '../store/state.ts';
import type { Pair, Shot } from './shots.ts';

export const CAPTURE_COMMAND = 'kernel visual capture';

/** The two trees of one repository that were photographed. A sibling repository has a name. */
export interface Versions {
  name: string | undefined;
  before: string;
  after: string;
}

export interface ServerLog {
  title: string;
  lines: string[];
}

/** One run of `visual capture`. */
export interface Capture {
  /** Names the settings that it ran with. */
  definition: string;
  versions: Versions[];
  branch: string | undefined;
  at: string;
  browser: string;
  pairs: Pair[];
  /** Only of a side on which something went wrong. */
  logs: ServerLog[];
}

/** One side's shots, kept so that they can serve as a "before". */
interface ShotSet {
  shots: Shot[];
}

const CAPTURES = 'visual/captures';
const SETS = 'visual/sets';
const KEPT_RECORDS = 40;
/** A file this young may belong to a capture that is still running. */
const YOUNG_MS = 3_600_000;
/** A picture can show what is behind a login. */
const PRIVATE = 0o600;

function folder(repo: Repo, name: 'pictures' | 'pages'): string {
  return join(repoState(repo).folder, 'visual', name);
}

export function picturePath(repo: Repo, file: string): string {
  return join(folder(repo, 'pictures'), `${file}.png`);
}

export function savePicture(repo: Repo, content: Buffer): string {
  const file = sha256(content);
  writeAtomic(picturePath(repo, file), content, PRIVATE);
  return file;
}

function intactPicture(repo: Repo, file: string): Buffer | undefined {
  const content = unlessMissing(() => readFileSync(picturePath(repo, file)));
  return content && sha256(content) === file ? content : undefined;
}

export function readPicture(repo: Repo, file: string): Buffer {
  const content = intactPicture(repo, file);
  if (content) return content;
  throw new Failure('refused', `The picture ${picturePath(repo, file)} is missing or was edited.`, CAPTURE_COMMAND);
}

export function savePage(repo: Repo, name: string, html: string): string {
  const path = join(folder(repo, 'pages'), `${name}.html`);
  writeAtomic(path, html, PRIVATE);
  return path;
}

function filesOfShots(shots: readonly (Shot | undefined)[]): string[] {
  return shots.flatMap((shot) => shot?.picture?.file ?? []);
}

export function filesOf({ pairs }: Capture): string[] {
  return pairs.flatMap(({ before, after, difference }) => [
    ...filesOfShots([before, after]),
    ...(difference ? [difference.file] : []),
  ]);
}

/** The latest shots that were taken under this key, where their pictures are still whole. */
export function readSet(repo: Repo, key: string): Shot[] | undefined {
  const state = repoState(repo);
  const name = state.list(SETS).findLast((one) => one.endsWith(key));
  const shots = name ? state.read<ShotSet>(name)?.shots : undefined;
  return shots && filesOfShots(shots).every((file) => intactPicture(repo, file)) ? shots : undefined;
}

export function saveSet(repo: Repo, key: string, shots: readonly Shot[]): void {
  repoState(repo).write(`${SETS}/${timeStamp()}-${key}`, { shots });
}

/** The latest first. */
export function readCaptures(repo: Repo): Capture[] {
  return repoState(repo).readAll<Capture>(CAPTURES).reverse();
}

function prune(repo: Repo): void {
  const state = repoState(repo);
  for (const group of [CAPTURES, SETS])
    for (const name of state.list(group).slice(0, -KEPT_RECORDS)) state.delete(name);
  const files = [
    ...readCaptures(repo).flatMap(filesOf),
    ...filesOfShots(state.readAll<ShotSet>(SETS).flatMap(({ shots }) => shots)),
  ];
  const inUse = new Set(files.map((file) => picturePath(repo, file)));
  for (const parent of [folder(repo, 'pictures'), folder(repo, 'pages')]) {
    for (const path of listFolder(parent).map((name) => join(parent, name))) {
      const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
      if (!inUse.has(path) && age > YOUNG_MS) remove(path);
    }
  }
}

export function saveCapture(repo: Repo, capture: Capture): void {
  repoState(repo).write(`${CAPTURES}/${timeStamp()}-${process.pid}`, capture);
  prune(repo);
}

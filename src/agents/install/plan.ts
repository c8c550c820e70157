import { readFileSync } from 'node:fs';
import { readText, unlessMissing } from '../../base/text.ts';
import { formatJson } from '../../project/edit-json.ts';
import { entryPrint, type HookSettings, mergeHooks } from './hook-settings.ts';
import { contentPrint, emptyManifest, type Manifest, readManifest } from './manifest.ts';

export interface Content {
  content: string | Uint8Array;
  isExecutable?: boolean;
}

/** Where a set of files goes. Paths are spelled as in a repository. */
export interface Target {
  manifest: string;
  locate(path: string): string;
  /** Why kernel must leave this path alone, if it must. */
  obstacle(path: string): string | undefined;
}

export interface Wanted {
  files: Map<string, Content>;
  hooks: Map<string, HookSettings>;
}

export interface Step extends Partial<Content> {
  path: string;
  action: 'create' | 'update' | 'remove' | 'keep';
  /** For `keep`. */
  reason?: string;
}

export interface Plan {
  steps: Step[];
  /** The paths that are kernel's once the steps are taken. */
  owned: string[];
}

const NO_HOOKS: HookSettings = { required: {}, entries: {} };
const sortedKeys = (wanted: Map<string, unknown>, known: object) =>
  [...new Set([...wanted.keys(), ...Object.keys(known)])].sort();

function planFile(
  path: string,
  wanted: Content | undefined,
  target: Target,
  before: Manifest,
  after: Manifest,
): Step[] {
  const saved = unlessMissing(() => readFileSync(target.locate(path)));
  const [onDisk, written, fresh] = [
    saved && contentPrint(saved),
    before.files[path],
    wanted && contentPrint(wanted.content),
  ];
  const isEdited = saved !== undefined && onDisk !== written && onDisk !== fresh;
  const recorded = isEdited ? written : fresh;
  if (recorded && wanted) after.files[path] = recorded;
  if (onDisk === fresh || (isEdited && written === fresh)) return [];
  if (!isEdited) return [{ path, action: wanted ? (saved ? 'update' : 'create') : 'remove', ...wanted }];
  if (!wanted) return [{ path, action: 'keep', reason: 'it was edited, and kernel no longer writes it' }];
  const whose = written ? 'it was edited, and its source has changed since' : "it is not kernel's";
  return [{ path, action: 'keep', reason: `${whose}; delete it to get the generated one` }];
}

function planHooks(
  path: string,
  wanted: HookSettings | undefined,
  target: Target,
  before: Manifest,
  after: Manifest,
): Step[] {
  const saved = readText(target.locate(path));
  if (wanted)
    after.hooks[path] = Object.entries(wanted.entries)
      .map(([event, entry]) => entryPrint(event, entry))
      .join(' ');
  else if (!saved) return [];
  const content = mergeHooks(saved, target.locate(path), wanted ?? NO_HOOKS, before.hooks[path]?.split(' ') ?? []);
  return content === saved ? [] : [{ path, action: saved === undefined ? 'create' : 'update', content }];
}

/** What would bring the target to what is wanted. It only reads, so a broken file stops everything before any write. */
export function planFiles(target: Target, { files, hooks }: Wanted): Plan {
  const [before, after] = [readManifest(target.locate(target.manifest)), emptyManifest()];
  const unlessBarred = (path: string, plan: () => Step[]): Step[] => {
    const reason = target.obstacle(path);
    return reason ? [{ path, action: 'keep', reason }] : plan();
  };
  const steps = [
    ...sortedKeys(hooks, before.hooks).flatMap((path) =>
      unlessBarred(path, () => planHooks(path, hooks.get(path), target, before, after)),
    ),
    ...sortedKeys(files, before.files).flatMap((path) =>
      unlessBarred(path, () => planFile(path, files.get(path), target, before, after)),
    ),
  ];
  const owned = [...Object.keys(after.hooks), ...Object.keys(after.files)];
  if (JSON.stringify(before) !== JSON.stringify(after)) {
    const { manifest: path } = target;
    const isNew = readText(target.locate(path)) === undefined;
    const action = owned.length === 0 ? 'remove' : isNew ? 'create' : 'update';
    steps.push(...unlessBarred(path, () => [{ path, action, content: formatJson(after) }]));
  }
  return { steps, owned: owned.length > 0 ? [...owned, target.manifest] : [] };
}

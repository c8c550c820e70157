import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { readObjects } from '../../git/objects.ts';
import type { GitPlace } from '../../git/run.ts';
import { treePaths } from '../../git/tree-paths.ts';
import { textOf } from './added-sources.ts';

/** A package.json or a tsconfig. Nobody has checked its shape. */
export type Manifest = Record<string, unknown>;

/** The files of a tree, and those of its JSON files that say where an import leads. */
export interface Layout {
  paths: ReadonlySet<string>;
  manifests: ReadonlyMap<string, Manifest>;
  /** The folder of each package in the repository, by name. */
  packages: ReadonlyMap<string, string>;
}

export function asManifest(value: unknown): Manifest {
  return typeof value === 'object' && value !== null ? (value as Manifest) : {};
}

/** Every string in a JSON value, at any depth. */
export function strings(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(asManifest(value)).flatMap(strings);
}

/** The package that a bare specifier names, and the path in it. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const parts = specifier.split('/');
  const length = specifier.startsWith('@') ? 2 : 1;
  return [parts.slice(0, length).join('/'), parts.slice(length).join('/')];
}

/** The configs in the tree that a tsconfig's `extends` or `references` names. */
export function linkedConfigs(layout: Layout, config: string, key: 'extends' | 'references'): string[] {
  return strings(layout.manifests.get(config)?.[key]).flatMap((link) => {
    const [name, subpath] = splitSpecifier(link);
    const folder = key === 'extends' && !link.startsWith('.') ? layout.packages.get(name) : undefined;
    const target = folder ? posix.join(folder, subpath) : posix.join(posix.dirname(config), link);
    const candidates = [target, `${target}.json`, posix.join(target, 'tsconfig.json')];
    return candidates.find((path) => layout.paths.has(path)) ?? [];
  });
}

const MANIFEST = /(?:^|\/)(?:package|[jt]sconfig)\.json$/;

export async function readLayout(place: GitPlace, tree: string): Promise<Layout> {
  const paths = (await treePaths(place, tree)).filter((path) => !/(?:^|\/)node_modules\//.test(path));
  const layout = { paths: new Set(paths), manifests: new Map<string, Manifest>(), packages: new Map<string, string>() };
  for (let unread = paths.filter((path) => MANIFEST.test(path)); unread.length > 0; ) {
    const names = unread.map((path) => `${tree}:${path}`);
    const blobs = await readObjects(place, names);
    for (const [index, path] of unread.entries()) {
      const manifest = asManifest(parse(textOf(blobs[index])));
      layout.manifests.set(path, manifest);
      if (posix.basename(path) === 'package.json' && typeof manifest.name === 'string') {
        layout.packages.set(manifest.name, posix.dirname(path));
      }
    }
    const linked = unread.flatMap((path) => [
      ...linkedConfigs(layout, path, 'extends'),
      ...linkedConfigs(layout, path, 'references'),
    ]);
    unread = [...new Set(linked)].filter((path) => !layout.manifests.has(path));
  }
  return layout;
}

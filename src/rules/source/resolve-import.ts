import { posix } from 'node:path';
import { asManifest, type Layout, linkedConfigs, type Manifest, splitSpecifier, strings } from './manifests.ts';

/** Where an import leads. A package of the same repository has both. */
export interface Target {
  paths: string[];
  /** The specifier, where it names a package. */
  packageName?: string;
}

interface Aliases {
  baseUrl?: string;
  paths?: { table: Manifest; folder: string };
}

const EXTENSIONS = ['.ts', '.tsx', '.d.ts', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.json', '.vue'];

/** The file that a path means. TypeScript lets `a.js` mean `a.ts`. */
function fileAt(layout: Layout, path: string): string | undefined {
  const stems = [path, path.replace(/\.[cm]?jsx?$/, ''), posix.join(path, 'index')];
  const candidates = [path, ...stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension))];
  return candidates.find((candidate) => layout.paths.has(candidate));
}

function nearest(layout: Layout, from: string, names: readonly string[]): string | undefined {
  const folder = posix.dirname(from);
  const found = names.map((name) => posix.join(folder, name)).find((path) => layout.manifests.has(path));
  return found ?? (folder === '.' ? undefined : nearest(layout, folder, names));
}

/** Looks a name up in a table with `*` patterns, as tsconfig and package.json have them. The longest start wins. */
function lookUp(table: Manifest, name: string): string[] {
  if (Object.hasOwn(table, name) && !name.includes('*')) return strings(table[name]);
  const [best] = Object.keys(table)
    .map((key) => key.split('*'))
    .filter(
      ([start = '', end]) => end !== undefined && name.startsWith(start) && name.slice(start.length).endsWith(end),
    )
    .sort(([one = ''], [other = '']) => other.length - one.length);
  if (!best) return [];
  const [start = '', end = ''] = best;
  const middle = name.slice(start.length, name.length - end.length);
  return strings(table[best.join('*')]).map((target) => target.replaceAll('*', () => middle));
}

/** A path in a config counts from that config's folder, or with `${configDir}` from the config that extends it. */
function inConfig(path: string, folder: string, leaf: string): string {
  const [first, ...rest] = path.split('/');
  return /^\$\{configDir\}$/.test(first ?? '') ? posix.join(posix.dirname(leaf), ...rest) : posix.join(folder, path);
}

function aliasesOf(layout: Layout, config: string, chain: readonly string[] = [config]): Aliases {
  const inherited = linkedConfigs(layout, config, 'extends')
    .filter((parent) => !chain.includes(parent))
    .map((parent) => aliasesOf(layout, parent, [...chain, parent]));
  const { baseUrl, paths } = asManifest(layout.manifests.get(config)?.compilerOptions);
  const folder = posix.dirname(config);
  return Object.assign(
    {},
    ...inherited,
    typeof baseUrl === 'string' ? { baseUrl: inConfig(baseUrl, folder, chain[0] ?? config) } : {},
    paths ? { paths: { table: asManifest(paths), folder } } : {},
  );
}

/** What the nearest tsconfig makes of a specifier. Its references count too, since many a root config only lists them. */
function throughConfig(layout: Layout, from: string, specifier: string) {
  const root = nearest(layout, from, ['tsconfig.json', 'jsconfig.json']);
  const references = root ? linkedConfigs(layout, root, 'references') : [];
  const beside = references.filter((config) => posix.dirname(config) === posix.dirname(root ?? ''));
  const mapped: string[] = [];
  const guessed: string[] = [];
  for (const config of root ? [root, ...beside] : []) {
    const { baseUrl, paths } = aliasesOf(layout, config);
    const targets = paths ? lookUp(paths.table, specifier) : [];
    // A catch-all pattern also matches every package, so it proves nothing unless the file is there.
    const isCatchAll = paths && '*' in paths.table && lookUp({ '*': paths.table['*'] }, specifier)[0] === targets[0];
    (isCatchAll ? guessed : mapped).push(
      ...targets.map((path) => inConfig(path, baseUrl ?? paths?.folder ?? '.', config)),
    );
    if (baseUrl) guessed.push(posix.join(baseUrl, specifier));
  }
  const existing = [...mapped, ...guessed].flatMap((path) => fileAt(layout, path) ?? []);
  return existing[0] ?? mapped.find((path) => !path.includes('node_modules/'));
}

/** A path that does not exist, such as a generated file's, is still judged by where it would be. */
function local(layout: Layout, path: string): string {
  return fileAt(layout, path) ?? path.replace(/\/$/, '');
}

function inPackage(layout: Layout, specifier: string): string[] {
  const [name, subpath] = splitSpecifier(specifier);
  const folder = layout.packages.get(name);
  if (folder === undefined) return [];
  const { exports, main } = layout.manifests.get(posix.join(folder, 'package.json')) ?? {};
  const exported = lookUp(asManifest(exports), subpath ? `./${subpath}` : '.');
  const entries = exported.length > 0 ? exported : subpath ? [subpath] : strings(exports ?? main ?? 'index');
  return entries.map((entry) => local(layout, posix.join(folder, entry)));
}

export function resolveImport(layout: Layout, from: string, written: string): Target {
  // Bundlers take options after a question mark.
  const specifier = written.replace(/\?.*/s, '');
  if (/^\.\.?(?:\/|$)/.test(specifier)) return { paths: [local(layout, posix.join(posix.dirname(from), specifier))] };
  const aliased = throughConfig(layout, from, specifier);
  if (aliased)
    return { paths: [aliased], packageName: layout.packages.has(splitSpecifier(specifier)[0]) ? specifier : undefined };
  const manifest = specifier.startsWith('#') ? nearest(layout, from, ['package.json']) : undefined;
  if (!manifest) return { paths: inPackage(layout, specifier), packageName: specifier };
  const targets = lookUp(asManifest(layout.manifests.get(manifest)?.imports), specifier);
  const own = targets.filter((target) => target.startsWith('.'));
  return {
    paths: own.map((target) => local(layout, posix.join(posix.dirname(manifest), target))),
    packageName: targets.find((target) => !own.includes(target)),
  };
}

import { micromatch } from '../base/glob.ts';
import { listSome } from '../base/text.ts';
import type { Change } from '../git/change.ts';
import type { Config } from '../project/schema.ts';
import { classifier, isOnlyDocs } from './classify.ts';

/** How much ceremony a branch needs. `fast`: built-in checks. `standard`: the project's too. `full`: a plan too. */
export interface Route {
  name: 'fast' | 'standard' | 'full';
  /** The changed paths in each module. Documents do not count. */
  modules: Map<string, string[]>;
  sensitive: string[];
}

/** Gives the deepest folder around a path that `modules` names. */
export function moduleFinder({ modules = [] }: Config): (path: string) => string | undefined {
  const globs = modules.map((glob) => glob.replace(/^(!?)\.?\//, '$1').replace(/\/(?:\*\*)?$/, ''));
  const known = new Map<string, string | undefined>();
  return function moduleOf(path: string): string | undefined {
    const folder = path.slice(0, Math.max(0, path.lastIndexOf('/')));
    if (!folder || globs.length === 0) return undefined;
    if (!known.has(folder))
      known.set(folder, micromatch().match([folder], globs, { dot: true })[0] ? folder : moduleOf(folder));
    return known.get(folder);
  };
}

export function routeOf(config: Config, { files }: Pick<Change, 'files'>): Route {
  const [classOf, moduleOf] = [classifier(config), moduleFinder(config)];
  const paths = files.map(({ path }) => path).filter((path) => !isOnlyDocs(classOf(path)));
  const modules = new Map<string, string[]>();
  for (const path of paths) {
    const module = moduleOf(path);
    if (module && !modules.get(module)?.push(path)) modules.set(module, [path]);
  }
  const sensitive = paths.filter((path) => classOf(path).includes('sensitive'));
  const name = modules.size > 1 || sensitive.length > 0 ? 'full' : paths.length > 0 ? 'standard' : 'fast';
  return { name, modules, sensitive };
}

/** Why a branch takes its route, as the rest of a sentence about it. */
export function describeRoute({ name, modules, sensitive }: Route): string {
  if (name === 'fast') return 'changes nothing but documents';
  if (name === 'standard') return 'touches at most one module and nothing sensitive';
  const reasons = [
    ...(modules.size > 1 ? [`${modules.size} modules (${listSome([...modules.keys()])})`] : []),
    ...(sensitive.length > 0 ? [`sensitive files (${listSome(sensitive)})`] : []),
  ];
  return `touches ${reasons.join(' and ')}`;
}

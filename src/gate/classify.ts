import builtInGlobs from '../../rules/classes.json';
import { globTest, type PathTest } from '../base/glob.ts';
import type { Config } from '../project/schema.ts';

/** A path's classes: first its kind (docs, test, config, ui or code), then `sensitive` and the project's own. */
export type Classifier = (path: string) => string[];

const KINDS = [...Object.keys(builtInGlobs), 'code'];
const PROSE_OR_PICTURE = /\.(?:md|markdown|rst|adoc|png|jpe?g|gif|svg|webp|avif|pdf)$/i;

export function classifier(config: Config): Classifier {
  const own = Object.entries(config.classes ?? {}).map(([name, globs]): [string, PathTest] => [name, globTest(globs)]);
  const builtIn = Object.entries(builtInGlobs).map(([name, globs]): [string, PathTest] => [
    name,
    globTest(globs, { ignoreCase: true }),
  ]);
  const home = config.repos ? '' : config.docs && `${config.docs}/`;
  const isInHome: PathTest = (path) => home !== undefined && path.startsWith(home) && PROSE_OR_PICTURE.test(path);
  const kinds = [...own.filter(([name]) => KINDS.includes(name)), ['docs', isInHome] as const, ...builtIn];
  const extras = own.filter(([name]) => !KINDS.includes(name));
  const known = new Map<string, string[]>();

  return (path) => {
    let classes = known.get(path);
    if (!classes) {
      // What matches nothing is code, so a doubt costs a check and never skips one.
      const kind = kinds.find(([, matches]) => matches(path))?.[0] ?? 'code';
      classes = [kind, ...extras.filter(([, matches]) => matches(path)).map(([name]) => name)];
      known.set(path, classes);
    }
    return classes;
  };
}

export function isOnlyDocs(classes: readonly string[]): boolean {
  return classes.every((name) => name === 'docs');
}

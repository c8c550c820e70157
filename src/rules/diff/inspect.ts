import { globTest, type PathTest } from '../../base/glob.ts';
import { type Addition, touches } from '../../git/added-lines.ts';
import type { Passage } from '../../git/patch.ts';
import type { Config } from '../../project/schema.ts';
import type { DiffKind } from '../../project/schema-rules.ts';
import { lineFinder } from '../lines.ts';
import { conflictMarkers } from './conflict-markers.ts';
import { isEnvFile } from './env-files.ts';
import { focusedTestFinder } from './focused-tests.ts';
import type { Hit } from './hit.ts';
import { SECRET_HINT, withoutZeros } from './suspicion.ts';

export const ALLOW_MARK = 'kernel-allow';

export interface Fault extends Omit<Hit, 'offset'> {
  path: string;
  line?: number;
  /** Its line says that it is a false alarm. */
  isMarked?: boolean;
}

function place(hits: readonly Hit[], passage: Passage, { path, added }: Addition): Fault[] {
  const lineAt = lineFinder(passage.text, passage.line);
  const marked = new Set([...passage.text.matchAll(new RegExp(ALLOW_MARK, 'g'))].map((mark) => lineAt(mark.index)));
  return hits
    .toSorted((one, other) => one.offset - other.offset)
    .flatMap(({ offset, ...hit }) => {
      const line = lineAt(offset);
      const last = lineFinder(hit.found, line)(hit.found.length);
      return touches(added, line, last) ? { ...hit, path, line, isMarked: marked.has(line) } : [];
    });
}

/** Finds the faults in what was added to a file, apart from those that kernel.json allows. */
export function inspector(config: Config): (addition: Addition) => Promise<Fault[]> {
  const focusedTests = focusedTestFinder(config);
  const allowed: Partial<Record<DiffKind, PathTest>> = Object.fromEntries(
    Object.entries(config.diff?.allow ?? {}).map(([kind, globs]) => [kind, globTest(globs ?? [])]),
  );
  return async (addition) => {
    const { path, origins, passages } = addition;
    const isNewEnvFile = isEnvFile(path) && !origins.some((origin) => origin && isEnvFile(origin));
    const faults: Fault[][] = [isNewEnvFile ? [{ kind: 'env-file', label: 'An .env file', path, found: '' }] : []];
    for (const passage of passages) {
      faults.push(place([...conflictMarkers(passage.text), ...focusedTests(path, passage.text)], passage, addition));
      const text = withoutZeros(passage.text);
      if (!SECRET_HINT.test(text)) continue;
      const { secrets } = await import('./secrets.ts');
      faults.push(place(secrets(path, text), { ...passage, text }, addition));
    }
    return faults.flat().filter(({ kind }) => !allowed[kind]?.(path));
  };
}

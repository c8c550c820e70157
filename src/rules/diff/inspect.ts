import { globTest, type PathTest } from '../../base/glob.ts';
import { type Addition, touches } from '../../git/added-lines.ts';
import { countNewlines, type Passage } from '../../git/patch.ts';
import type { Config } from '../../project/schema.ts';
import type { DiffKind } from '../../project/schema-rules.ts';
import { lineFinder } from '../lines.ts';
import { conflictMarkers } from './conflict-markers.ts';
import { isEnvFile } from './env-files.ts';
import { focusedTestFinder } from './focused-tests.ts';
import type { Hit } from './hit.ts';
import { SECRET_HINT, withoutZeros } from './suspicion.ts';

export const ALLOW_MARK = 'kernel-allow';

// More would refuse the change no harder, and only fill the memory.
const MOST_PER_PASSAGE = 1000;

export interface Fault extends Omit<Hit, 'offset'> {
  path: string;
  line?: number;
  /** Its line says that it is a false alarm. */
  isMarked?: boolean;
}

function place(hits: readonly Hit[], passage: Passage, { path, added }: Addition): Fault[] {
  const lineAt = lineFinder(passage.text, passage.line);
  const marked = new Set([...passage.text.matchAll(new RegExp(ALLOW_MARK, 'g'))].map((mark) => lineAt(mark.index)));
  const faults: Fault[] = [];
  let unmarked = 0;
  for (const { offset, ...hit } of hits.toSorted((one, other) => one.offset - other.offset)) {
    const line = lineAt(offset);
    if (!touches(added, line, line + countNewlines(hit.found))) continue;
    faults.push({ ...hit, path, line, isMarked: marked.has(line) });
    if (!marked.has(line) && ++unmarked === MOST_PER_PASSAGE) break;
  }
  return faults;
}

/** Finds the faults in what was added to files, apart from those that kernel.json allows. */
export function inspector(config: Config): (additions: readonly Addition[]) => Promise<Fault[]> {
  const focusedTests = focusedTestFinder(config);
  const allowed: Partial<Record<DiffKind, PathTest>> = Object.fromEntries(
    Object.entries(config.diff?.allow ?? {}).map(([kind, globs]) => [kind, globTest(globs ?? [])]),
  );
  const inspect = async (addition: Addition) => {
    const { path, origins, passages } = addition;
    const counts = ({ kind }: { kind: DiffKind }) => !allowed[kind]?.(path);
    const isNewEnvFile = isEnvFile(path) && !origins.some((origin) => origin && isEnvFile(origin));
    const faults: Fault[][] = [isNewEnvFile ? [{ kind: 'env-file', label: 'An .env file', path, found: '' }] : []];
    for (const passage of passages) {
      const slips = [...conflictMarkers(passage.text), ...focusedTests(path, passage.text)];
      faults.push(place(slips.filter(counts), passage, addition));
      const text = withoutZeros(passage.text);
      if (!SECRET_HINT.test(text)) continue;
      const { secrets } = await import('./secrets.ts');
      faults.push(place(secrets(path, text).filter(counts), { ...passage, text }, addition));
    }
    return faults.flat().filter(counts);
  };
  return async (additions) => (await Promise.all(additions.map(inspect))).flat();
}

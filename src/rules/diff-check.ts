import { type Addition, commitAdditions } from '../git/added-lines.ts';
import type { DiffKind } from '../project/schema-rules.ts';
import { MEGABYTE, maxFileMB, readAdditions, type SizedFile } from './additions.ts';
import { type Fault, inspector } from './diff/inspect.ts';
import { suspicion } from './diff/suspicion.ts';
import { findingOf } from './diff/wording.ts';
import type { Finding } from './finding.ts';
import type { Subject } from './subject.ts';

/** These do their harm from any commit, even when a later one removes them. */
const LEAKS: DiffKind[] = ['secret', 'private-key', 'env-file'];

const identity = ({ kind, path, found }: Fault) => `${kind}\0${path}\0${found}`;

function oversizeFault({ path, size }: SizedFile, limit: number): Fault {
  const label = `A file of ${Math.ceil((size / MEGABYTE) * 100) / 100} MB, above the limit of ${limit} MB (diff.maxFileMB)`;
  return { kind: 'large-file', path, label, found: '' };
}

export async function checkDiff(subject: Subject): Promise<Finding[]> {
  const { repo, config, change } = subject;
  const { files, oversized, skip } = await readAdditions(subject);
  const inspect = inspector(config);
  const faultsIn = async (additions: readonly Addition[]) => (await Promise.all(additions.map(inspect))).flat();

  const present = [...oversized.map((file) => oversizeFault(file, maxFileMB(subject))), ...(await faultsIn(files))];
  const leaks = new Map<string, { fault: Fault; commit: string | undefined }>();
  // Commits come newest first, so a mark covers the same text in earlier commits, and the earliest is the one named.
  const marked = new Set<string>();
  if (change.commits.length > 0) {
    const history = commitAdditions(repo, change.commits, { keep: suspicion(config), skip });
    for await (const { commit, additions } of history) {
      const faults = (await faultsIn(additions)).filter(({ kind }) => LEAKS.includes(kind));
      for (const fault of faults) {
        if (!fault.isMarked && !marked.has(identity(fault))) leaks.set(identity(fault), { fault, commit });
      }
      for (const fault of faults) if (fault.isMarked) marked.add(identity(fault));
    }
  }

  const standing = present.filter((fault) => !fault.isMarked);
  const stillThere = new Set(standing.map(identity));
  const all = [
    ...standing.map((fault) => ({ fault, commit: leaks.get(identity(fault))?.commit })),
    ...[...leaks.values()].filter(({ fault }) => !stillThere.has(identity(fault))),
  ];
  // Two rules may know one token, and the pieces of a long passage overlap.
  const byPlace = new Map(all.map((one) => [[one.commit, one.fault.kind, one.fault.line, one.fault.path].join(), one]));
  return [...byPlace.values()].map(({ fault, commit }) => findingOf(fault, commit));
}

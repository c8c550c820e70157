import { commitAdditions } from '../git/added-lines.ts';
import type { DiffKind } from '../project/schema-rules.ts';
import { MEGABYTE, maxFileMB, readAdditions, type SizedFile } from './additions.ts';
import { type Fault, inspector } from './diff/inspect.ts';
import { suspicion } from './diff/suspicion.ts';
import { type Culprit, findingOf } from './diff/wording.ts';
import type { Finding } from './finding.ts';
import type { Subject } from './subject.ts';

/** These do their harm from any commit, even when a later one removes them. */
const LEAKS: DiffKind[] = ['secret', 'private-key', 'env-file'];

const identity = ({ kind, path, found }: Fault) => `${kind}\0${path}\0${found}`;

function oversizeFault({ path, size }: SizedFile, limit: number): Fault {
  const label = `A file of ${Math.ceil((size / MEGABYTE) * 100) / 100} MB, above the limit of ${limit} MB (diff.maxFileMB)`;
  return { kind: 'large-file', path, label, found: '' };
}

/** The leaks in the change's commits, each with the earliest commit that holds it. */
async function leaksInHistory({ repo, config, change }: Subject, skip: readonly string[]) {
  const leaks = new Map<string, { fault: Fault; culprit: Culprit }>();
  if (change.commits.length === 0) return leaks;
  const inspect = inspector(config);
  // Commits come newest first, so a mark covers the same text in earlier commits.
  const marked = new Set<string>();
  const history = commitAdditions(repo, change.commits, { keep: suspicion(config), skip });
  for await (const { additions, ...culprit } of history) {
    const faults = (await inspect(additions)).filter(({ kind }) => LEAKS.includes(kind));
    for (const fault of faults) {
      if (!fault.isMarked && !marked.has(identity(fault))) leaks.set(identity(fault), { fault, culprit });
    }
    for (const fault of faults) if (fault.isMarked) marked.add(identity(fault));
  }
  return leaks;
}

export async function checkDiff(subject: Subject): Promise<Finding[]> {
  const { files, oversized, skip } = await readAdditions(subject);
  const present = [
    ...oversized.map((file) => oversizeFault(file, maxFileMB(subject))),
    ...(await inspector(subject.config)(files)).filter((fault) => !fault.isMarked),
  ];
  const leaks = await leaksInHistory(subject, skip);
  const stillThere = new Set(present.map(identity));
  const all = [
    ...present.map((fault) => ({ fault, culprit: leaks.get(identity(fault))?.culprit })),
    ...[...leaks.values()].filter(({ fault }) => !stillThere.has(identity(fault))),
  ];
  // Two rules may know one token, and the pieces of a long passage overlap.
  const place = ({ fault, culprit }: (typeof all)[number]) => [culprit?.commit, fault.kind, fault.line, fault.path];
  return [...new Map(all.map((one) => [place(one).join(), one])).values()].map(({ fault, culprit }) => {
    const isCommittedBulk = fault.kind === 'large-file' && subject.change.commits.length > 0;
    return findingOf(fault, Boolean(culprit) || isCommittedBulk, culprit);
  });
}

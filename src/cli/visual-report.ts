import { EXIT } from '../base/failure.ts';
import type { Repo } from '../git/repo.ts';
import { indent, type Line, type Tone, toned } from '../terminal/output.ts';
import { type Capture, describeDifference, errorLines, judge, type Pair, picturePath } from '../visual/visual.ts';

const TONES: Record<Pair['state'], Tone> = {
  broken: 'red',
  changed: 'yellow',
  new: 'yellow',
  uncompared: 'yellow',
  identical: 'green',
};

function pairLine({ state, route, size, after, difference }: Pair): Line {
  const notes = [...(difference ? [describeDifference(difference)] : []), ...after.notes];
  const note = notes.length > 0 ? [toned('dim', ` (${notes.join(', ')})`)] : [];
  return ['  ', toned(TONES[state], state.padEnd(11)), `${route} on ${size}`, ...note];
}

function pairJson(repo: Repo, { route, size, state, before, after, difference }: Pair) {
  const path = (picture: { file: string } | undefined) => (picture ? picturePath(repo, picture.file) : null);
  return {
    route,
    size,
    state,
    before: path(before?.picture),
    after: path(after.picture),
    diff: path(difference),
    changedPixels: difference?.changedPixels ?? (state === 'identical' ? 0 : null),
    errors: after.errors,
    notes: after.notes,
  };
}

/** What `visual capture` and `visual review` both answer. `page` is the review page, once there is one. */
export function captureReply(repo: Repo, capture: Capture, page?: string) {
  const { pairs, logs, versions } = capture;
  const { findings, statements = [], measurements = [] } = judge(repo, capture, repo.branch, page !== undefined);
  const errors = errorLines(pairs);
  const ok = errors.length === 0;
  const next = findings[0]?.next ?? 'kernel ship status';
  const shots = pairs.map((pair) => pairJson(repo, pair));
  const lines: Line[] = [
    ...pairs.map(pairLine),
    ...errors,
    ...logs.flatMap(({ title, lines }) => [title, ...indent(lines)]),
    ...measurements,
    ...statements,
    ...(page ? [`The page: ${page}`] : []),
  ];
  const json = { passed: findings.length === 0, tree: versions[0]?.after, page, shots, logs, measurements, statements };
  return { json, lines, next, exitCode: ok ? EXIT.done : EXIT.refused };
}

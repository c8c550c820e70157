import { shellQuote } from '../../base/text.ts';
import { indent, type Line, nextLine, toned } from '../../terminal/output.ts';
import type { Cleaning } from './clean.ts';

export function cleaningLines({ name, isRemoved, why, isMerged, hasFailed, next, notes = [], kept = [] }: Cleaning) {
  const verb = isRemoved ? toned('green', 'Removed') : toned(hasFailed ? 'red' : 'yellow', 'Kept');
  const recovery = kept.flatMap(({ repo, ref, files }) => [
    `To get the work back: git -C ${shellQuote(repo)} branch ${name} ${ref}`,
    ...(files ? [`Its files that git does not hold are in ${files}`] : []),
  ]);
  const lines: Line[] = [
    [verb, ` the workspace ${name}: ${isMerged && !isRemoved ? 'it is merged, but ' : ''}${why.replace(/\.$/, '')}.`],
    ...indent([...notes, ...recovery]),
  ];
  return next && (isMerged || hasFailed) ? [...lines, nextLine(next)] : lines;
}

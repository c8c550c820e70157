import { shellQuote } from '../../base/text.ts';
import { indent, type Line, nextLine, toned } from '../../terminal/output.ts';
import type { Cleaning } from './clean.ts';
import type { KeptWork } from './keep-work.ts';

export function recoveryLines(name: string, { repo, ref, files }: KeptWork): string[] {
  return [
    `To get the work back: git -C ${shellQuote(repo)} branch ${name} ${ref}`,
    ...(files ? [`Its files that git does not hold are in ${files}`] : []),
  ];
}

export function cleaningLines({ name, isRemoved, why, isMerged, hasFailed, next, notes = [], kept = [] }: Cleaning) {
  const verb = isRemoved ? toned('green', 'Removed') : toned(hasFailed ? 'red' : 'yellow', 'Kept');
  const recovery = kept.flatMap((work) => recoveryLines(name, work));
  const lines: Line[] = [
    [verb, ` the workspace ${name}: ${isMerged && !isRemoved ? 'it is merged, but ' : ''}${why.replace(/\.$/, '')}.`],
    ...indent([...notes, ...recovery]),
  ];
  return next && (isMerged || hasFailed) ? [...lines, nextLine(next)] : lines;
}

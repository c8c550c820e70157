import { lines } from '../base/text.ts';
import { askGit, type GitPlace, git } from './run.ts';

export interface Divergence {
  ahead: number;
  behind: number;
}

/** How far each commit is from the trunk's tip, with two git processes however many there are. */
export async function divergences(place: GitPlace, tips: readonly string[], trunk: string) {
  const common = await askGit(place, ['merge-base', '--octopus', trunk, ...tips]);
  const listed = await git(place, ['rev-list', '--parents', trunk, ...tips, ...(common ? [`^${common}`] : []), '--']);
  const parents = new Map(lines(listed).map((line) => [line.split(' ', 1)[0], line.split(' ').slice(1)]));
  const reachedFrom = (tip: string) => {
    const reached = new Set(parents.has(tip) ? [tip] : []);
    for (const oid of reached)
      for (const parent of parents.get(oid) ?? []) if (parents.has(parent)) reached.add(parent);
    return reached;
  };
  const onTrunk = reachedFrom(trunk);
  return new Map(
    tips.map((tip): [string, Divergence] => {
      const onBranch = reachedFrom(tip);
      const ahead = [...onBranch].filter((oid) => !onTrunk.has(oid)).length;
      return [tip, { ahead, behind: onTrunk.size - (onBranch.size - ahead) }];
    }),
  );
}

import type { Task } from '../files/item.ts';

type Edges = ReadonlyMap<string, readonly string[]>;

export function edgesOf(tasks: readonly Task[]): Edges {
  return new Map(tasks.map(({ id, blockedBy }) => [id, blockedBy]));
}

/** For each task, those that it blocks. */
export function dependentsOf(tasks: readonly Task[]): Edges {
  const dependents = new Map<string, string[]>();
  for (const { id, blockedBy } of tasks) {
    for (const blocker of blockedBy) if (!dependents.get(blocker)?.push(id)) dependents.set(blocker, [id]);
  }
  return dependents;
}

/** The starts, and all that can be reached from them. */
export function reachable(edges: Edges, starts: Iterable<string>): Set<string> {
  const seen = new Set(starts);
  for (const id of seen) for (const next of edges.get(id) ?? []) seen.add(next);
  return seen;
}

/** One cycle for each edge that closes one, with its first id repeated at the end. Chains may be deep: no recursion. */
export function* cyclesIn(edges: Edges, starts: Iterable<string> = edges.keys()): Generator<string[]> {
  const left = new Set<string>();
  for (const start of starts) {
    const trail = [{ id: start, next: 0 }];
    const onTrail = new Map([[start, 0]]);
    for (let step = trail.at(-1); step && !left.has(start); step = trail.at(-1)) {
      const id = edges.get(step.id)?.[step.next++];
      if (id === undefined) {
        left.add(step.id);
        onTrail.delete(step.id);
        trail.pop();
      } else if (onTrail.has(id)) yield [...trail.slice(onTrail.get(id)).map((one) => one.id), id];
      else if (!left.has(id)) onTrail.set(id, trail.push({ id, next: 0 }) - 1);
    }
  }
}

export function describeCycle(cycle: readonly string[]): string {
  return (cycle.length > 8 ? [...cycle.slice(0, 4), '...', ...cycle.slice(-2)] : cycle).join(' -> ');
}

/** Counts the open tasks that wait for a task, directly or through others. */
export function unblockCounter(tasks: readonly Task[]): (id: string) => number {
  const dependents = dependentsOf(tasks.filter(({ status }) => status === 'open'));
  const counts = new Map<string, number>();
  return (id) => {
    const direct = dependents.get(id) ?? [];
    const count = counts.get(direct.join()) ?? reachable(dependents, direct).size;
    counts.set(direct.join(), count);
    return count;
  };
}

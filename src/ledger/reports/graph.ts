import { Failure } from '../../base/failure.ts';
import type { Next } from '../../base/next.ts';
import { readClaims } from '../claims/board.ts';
import { readItem, readShelf } from '../files/shelf.ts';
import type { Ledger } from '../place.ts';
import { cyclesIn, dependentsOf, describeCycle, edgesOf, reachable } from '../tasks/blockers.ts';
import { stateFinder } from '../tasks/state.ts';

interface Graph {
  nodes: { id: string; title: string; status: string }[];
  /** `from` blocks `to`. */
  edges: { from: string; to: string }[];
}

const DEEPEST_INDENT = 30;

/** Every task, or with an id those that it waits for and those that wait for it. */
export async function taskGraph(ledger: Ledger, typed?: string) {
  const [claims, { items: tasks, problems }] = await Promise.all([readClaims(ledger), readShelf(ledger, 'task')]);
  const blockers = edgesOf(tasks);
  const [cycle] = cyclesIn(blockers);
  if (cycle) {
    const next: Next = `kernel amend ${cycle[0]} --drop-blocked-by ${cycle[1]}`;
    throw new Failure('findings', `These tasks block each other: ${describeCycle(cycle)}.`, next);
  }
  const start = typed === undefined ? undefined : [(await readItem(ledger, typed, 'task')).id];
  const kept = new Set(
    start ? [...reachable(blockers, start), ...reachable(dependentsOf(tasks), start)] : blockers.keys(),
  );
  const shown = tasks.filter(({ id }) => kept.has(id));
  const stateOf = stateFinder(tasks, claims);
  const graph: Graph = {
    nodes: shown.map((task) => ({ id: task.id, title: task.title, status: stateOf(task) })),
    edges: shown.flatMap(({ id: to, blockedBy }) =>
      blockedBy.filter((from) => kept.has(from) && blockers.has(from)).map((from) => ({ from, to })),
    ),
  };
  return { ...graph, problems };
}

/** Each task stands under those that block it. What waits for it is listed only the first time. */
export function graphLines({ nodes, edges }: Graph): string[] {
  const waiting = new Map(nodes.map((node) => [node.id, { ...node, under: [] as string[] }]));
  for (const { from, to } of edges) waiting.get(from)?.under.push(to);
  const blocked = new Set(edges.map(({ to }) => to));
  const todo = nodes.flatMap(({ id }) => (blocked.has(id) ? [] : { id, depth: 0 })).reverse();
  const seen = new Set<string>();
  const lines: string[] = [];
  for (let step = todo.pop(); step; step = todo.pop()) {
    const { id, depth } = step;
    const { status, title, under = [] } = waiting.get(id) ?? {};
    const margin = '  '.repeat(Math.min(depth, DEEPEST_INDENT)) + (depth > DEEPEST_INDENT ? `(depth ${depth}) ` : '');
    lines.push(`${margin}${id} [${status}] ${title}${seen.has(id) ? ' (also above)' : ''}`);
    if (!seen.has(id)) for (const next of under.toReversed()) todo.push({ id: next, depth: depth + 1 });
    seen.add(id);
  }
  return lines;
}

export function mermaidLines({ nodes, edges }: Graph): string[] {
  const name = (id: string) => id.replace('-', '_');
  // Mermaid reads #NN; as a character, so no title can be markup or a directive.
  const label = (text: string) => text.replace(/[^\p{L}\p{N} ,.-]/gu, (one) => `#${one.codePointAt(0)};`);
  return [
    'flowchart TD',
    ...nodes.map(({ id, title, status }) => `  ${name(id)}["${id}, ${status}<br>${label(title)}"]`),
    ...edges.map(({ from, to }) => `  ${name(from)} --> ${name(to)}`),
  ];
}

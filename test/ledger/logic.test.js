import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { globTest } from '../../src/base/glob.ts';
import { graphLines } from '../../src/ledger/reports/graph.ts';
import { mayOverlap, reaches } from '../../src/ledger/scope.ts';
import { cyclesIn, edgesOf, reachable, unblockCounter } from '../../src/ledger/tasks/blockers.ts';

describe('a scope', () => {
  it('reaches each file that the gate would match, and each folder above that file', () => {
    const joined = (parts) =>
      fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((all) => all.join('/'));
    const globs = joined(['a', 'b', '*', '**', '*.ts', '{a,b}', '(shop)', '[id]', '@(a|b)', 'x.ts']);
    const paths = joined(['a', 'b', '(shop)', '[id]', 'x.ts']);
    fc.assert(
      fc.property(globs, paths, (glob, path) => {
        if (!globTest([glob])(path)) return;
        expect(reaches([glob], { path, isFolder: false })).toBe(true);
        expect(reaches([glob], { path: path.replace(/\/?[^/]*$/, ''), isFolder: true })).toBe(true);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });

  it('leaves out what is beside it or excluded', () => {
    expect(reaches(['src/api/**'], { path: 'src/api-old', isFolder: true })).toBe(false);
    expect(reaches(['src/**/*.ts'], { path: 'src/a.css', isFolder: false })).toBe(false);
    expect(reaches(['src/**', '!*.test.js'], { path: 'src/a.test.js', isFolder: false })).toBe(false);
    expect([mayOverlap(['src/api/**'], ['src/**']), mayOverlap(['src/api/**'], ['web/**'])]).toEqual([true, false]);
  });
});

describe('blockers', () => {
  it('have a cycle exactly where a task can reach itself', () => {
    const graphs = fc.array(fc.subarray(['0', '1', '2', '3', '4'], { maxLength: 2 }), { maxLength: 5 });
    fc.assert(
      fc.property(graphs, (lists) => {
        const edges = new Map(lists.map((list, at) => [String(at), list]));
        const isCyclic = [...edges].some(([id, list]) => reachable(edges, list).has(id));
        expect([...cyclesIn(edges)].length > 0).toBe(isCyclic);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('may form a chain of 20,000', () => {
    const ids = Array.from({ length: 20_000 }, (_, at) => String(at));
    const tasks = ids.map((id, at) => ({ id, title: id, status: 'open', blockedBy: ids.slice(at + 1, at + 2) }));
    expect([...cyclesIn(edgesOf(tasks))]).toEqual([]);
    expect(unblockCounter(tasks)('19999')).toBe(19_999);
    const edges = tasks.flatMap(({ id, blockedBy }) => blockedBy.map((from) => ({ from, to: id })));
    expect(graphLines({ nodes: tasks, edges }).at(-1).trim()).toBe('(depth 19999) 0 [open] 0');
  });
});

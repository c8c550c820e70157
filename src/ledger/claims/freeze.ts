import { Failure } from '../../base/failure.ts';
import { fingerprint } from '../../base/hash.ts';
import { retryAfter } from '../../base/next.ts';
import { configFor } from '../../project/docs-home.ts';
import { reposOf } from '../../project/repo-globs.ts';
import type { Config } from '../../project/schema.ts';
import type { Task } from '../files/item.ts';
import type { Ledger } from '../place.ts';
import type { Claim } from './board.ts';
import { HAND_BACK } from './holding.ts';

const PARTS = { criteria: 'the criteria', verify: 'the list of verifiers', definitions: "the verifiers' definitions" };

/** A check with all that it needs, whatever the order of its keys. */
function definition(config: Config, name: string): unknown {
  const check = config.checks?.[name];
  const entries = Object.entries(check ?? {}).sort(([one], [other]) => (one < other ? -1 : 1));
  return [name, entries, check?.needs?.map((need) => definition(config, need))];
}

/** The verifiers are frozen as each repository of `scope` defines them. */
export function freeze(
  { project, home }: Ledger,
  { criteria, verify }: Task,
  scope: readonly string[],
): Claim['frozen'] {
  const configs = reposOf(home, scope).map((repo) => configFor(project.wholePolicy ?? {}, repo));
  const definitions = verify.flatMap((name) => configs.map((config) => definition(config, name)));
  return { criteria: fingerprint(criteria), verify: fingerprint(verify), definitions: fingerprint(definitions) };
}

/** A sentence about what changed since the claim; undefined where nothing did. */
export function divergence(ledger: Ledger, task: Task, { frozen, scope }: Claim): string | undefined {
  const now = freeze(ledger, task, scope);
  const changed: (keyof typeof PARTS)[] = now.criteria === frozen.criteria ? [] : ['criteria'];
  if (now.verify !== frozen.verify) changed.push('verify');
  else if (now.definitions !== frozen.definitions) changed.push('definitions');
  if (changed.length === 0) return undefined;
  return `Since ${task.id} was claimed, ${changed.map((part) => PARTS[part]).join(' and ')} changed.`;
}

export function refuseDiverged(ledger: Ledger, task: Task, claim: Claim): void {
  const cause = divergence(ledger, task, claim);
  if (!cause) return;
  const next = retryAfter('put back what was claimed');
  throw new Failure('diverged', cause, next, [
    `The task is ${task.path}; its verifiers are defined in kernel.json.`,
    ...claim.criteria.map((criterion) => `Claimed criterion: ${criterion}`),
    ...claim.verify.map((name) => `Claimed verifier: ${name}`),
    HAND_BACK,
  ]);
}

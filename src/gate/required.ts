import { Failure } from '../base/failure.ts';
import { globTest, type PathTest } from '../base/glob.ts';
import type { Next } from '../base/next.ts';
import type { Requirement } from './gate.ts';

/** For each check that is required of these paths, a test for the paths that require it. */
export function requiredOf(paths: readonly string[], requirements: readonly Requirement[], known: readonly string[]) {
  const required = new Map<string, PathTest>();
  for (const { check, scope, by, isSettled } of requirements) {
    const [isInScope, earlier] = [globTest(scope), required.get(check)];
    if (!paths.some(isInScope)) continue;
    if (isSettled && !known.includes(check)) {
      const next: Next = 'put it back in kernel.json, then ask a person to run: kernel approve policy';
      throw new Failure('usage', `${by} requires the check "${check}", which the policy does not have.`, next, [
        `If the decision no longer holds, a person runs: kernel reject ${by}`,
      ]);
    }
    required.set(check, (path) => isInScope(path) || earlier?.(path) === true);
  }
  return required;
}

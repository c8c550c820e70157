import type { CheckConfig } from './schema.ts';

/** Its stash is of no use in the scratch checkout, and kernel has its own answer to an empty commit. */
export function lintStagedCheck(program: string, flags: string): CheckConfig {
  return { run: `${program} --no-stash --allow-empty${flags}`, files: ['**'], fix: true };
}

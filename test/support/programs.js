import { spawnSync } from 'node:child_process';
import { it } from 'vitest';

export function hasProgram(program) {
  return spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0;
}

/** `it`, for a test that drives these programs. Without one it is skipped visibly, except in CI, where it fails. */
export function needs(...programs) {
  return process.env.CI || programs.every(hasProgram) ? it : it.skip;
}

import { judgeGit } from './rules/git.ts';
import { judgeWrites } from './rules/paths.ts';
import { judgeProgram } from './rules/programs.ts';
import { Scene } from './rules/scene.ts';
import { judgeVariables } from './rules/variables.ts';
import type { Call } from './shell/call.ts';
import { pastLimit, readScript } from './shell/read-script.ts';
import { startedBy } from './shell/wrappers.ts';
import { writtenPaths } from './shell/written-paths.ts';

const DEEPEST = 16;

async function judgeCalls(calls: readonly Call[], scene: Scene, depth: number): Promise<void> {
  if (calls.length > 0 && depth > DEEPEST) throw pastLimit('nested too deeply');
  for (const call of calls) {
    judgeVariables(call);
    await judgeProgram(call, scene);
    await judgeWrites(writtenPaths(call), call.cwd, scene);
    await judgeCalls(call.program === 'git' ? await judgeGit(call, scene) : startedBy(call), scene, depth + 1);
  }
}

/** Throws the reason why an agent may not run this command line. Nothing of it is run. */
export async function judgeCommand(command: string, cwd: string): Promise<void> {
  await judgeCalls(readScript(command, { cwd, env: {}, input: '' }), new Scene(cwd), 0);
}

/** Throws the reason why an agent's editing tool may not write these files. */
export function judgeEdit(paths: readonly string[], cwd: string): Promise<void> {
  const writes = paths.map((path) => ({ path, isWhole: true }));
  return judgeWrites(writes, cwd, new Scene(cwd));
}

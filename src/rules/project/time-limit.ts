import { createContext, Script } from 'node:vm';
import { errorCode } from '../../base/failure.ts';

export const PATTERN_TIME_MS = 2000;

let runner: { script: Script; context: { work?: () => void } } | undefined;

/** Whether the work ended in time. Only a script's timeout can interrupt a regular expression that is backtracking. */
export function endsWithin(milliseconds: number, work: () => void): boolean {
  runner ??= { script: new Script('work()'), context: createContext() };
  runner.context.work = work;
  try {
    runner.script.runInContext(runner.context, { timeout: Math.max(1, Math.ceil(milliseconds)) });
    return true;
  } catch (error) {
    if (errorCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  }
}

export function tooSlow(pattern: string): string {
  return `The pattern ${pattern} ran past its time limit here. Simplify it in kernel.json: look for a repeat inside a repeat, as in (a+)+.`;
}

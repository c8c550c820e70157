import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runShell, type ShellRequest } from '../base/shell.ts';
import { readText } from '../base/text.ts';
import { remove } from '../store/files.ts';
import { temporaryFolder } from '../store/state.ts';

export interface ProgramRequest extends Omit<ShellRequest, 'output' | 'command'> {
  /** Shell text. Without it, `args` is a program and its arguments. */
  command?: string;
  input?: string;
}

export interface ProgramResult {
  isOk: boolean;
  isMissing: boolean;
  stdout: string;
  stderr: string;
}

const NOT_FOUND = 127;
let folder: string | undefined;
let runs = 0;

/** Runs a program away from the terminal, so that it cannot prompt, and keeps what it prints. */
export async function runProgram({ command = '"$@"', input = '', ...request }: ProgramRequest): Promise<ProgramResult> {
  folder ??= temporaryFolder();
  const stem = join(folder, String(runs++));
  writeFileSync(`${stem}.in`, input);
  const output = openSync(`${stem}.err`, 'w');
  try {
    const { exitCode, timedOut } = await runShell({
      ...request,
      command: `exec <"$1.in" >"$1.out"; shift; ${command}`,
      args: [stem, ...(request.args ?? [])],
      output,
    });
    return {
      isOk: exitCode === 0,
      isMissing: exitCode === NOT_FOUND,
      stdout: readText(`${stem}.out`) ?? '',
      stderr: timedOut ? 'It did not answer in time.' : (readText(`${stem}.err`) ?? ''),
    };
  } finally {
    closeSync(output);
    for (const stream of ['in', 'out', 'err']) remove(`${stem}.${stream}`);
  }
}

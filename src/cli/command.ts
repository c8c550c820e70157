import { join } from 'node:path';
import type { ArgumentsCamelCase, Argv } from 'yargs';
import type { Gate } from '../gate/gate.ts';
import { openRepo } from '../git/repo.ts';
import { hooksFolderInUse, isShim } from '../hooks/install/shims.ts';
import { openGate } from '../hooks/open-gate.ts';
import { warn } from '../terminal/output.ts';
import type { Reply } from './reply.ts';

export interface Command<Options = object> {
  options?(parser: Argv): Argv<Options>;
  /** `-C DIR` has been applied, so the working directory is the place to start from. */
  run(args: ArgumentsCamelCase<Options>): Promise<Reply>;
}

/** Lets the types of `run`'s arguments follow from `options`. */
export function defineCommand<Options>(command: Command<Options>): Command<Options> {
  return command;
}

export function repoHere() {
  return openRepo(process.cwd());
}

export async function gateHere(): Promise<Gate> {
  const repo = await repoHere();
  const [gate, folder] = await Promise.all([openGate(repo), hooksFolderInUse(repo)]);
  // No hook can tell that git has stopped running it, so the commands do.
  if (gate.project.installation && !isShim(join(folder, 'pre-commit'))) {
    warn("git no longer runs kernel's hooks here. To mend that: kernel doctor --fix");
  }
  return gate;
}

import { userInfo } from 'node:os';
import { Failure } from '../base/failure.ts';
import type { CommandLine } from '../base/next.ts';
import { readGitConfig } from '../git/config.ts';
import type { Repo } from '../git/repo.ts';
import { askAtTerminal, hasControllingTerminal } from '../terminal/controlling-terminal.ts';
import { indent, type Line, toned } from '../terminal/output.ts';
import { AGENT_VARIABLES } from './agent-variables.ts';

/** Who did a person's act, and when. */
export interface Signature {
  by: string;
  at: string;
}

export function isAgent(): boolean {
  return AGENT_VARIABLES.some((name) => process.env[name]);
}

export function isPersonPresent(): boolean {
  return !isAgent() && hasControllingTerminal();
}

function notAPerson(cause: string, command: CommandLine): Failure {
  return new Failure('refused', `Only a person can do this, and ${cause}.`, `ask a person to run: ${command}`);
}

export function refuseAgent(command: CommandLine): void {
  if (isAgent()) throw notAPerson('this command was started by a coding agent', command);
}

export function requirePerson(command: CommandLine): void {
  refuseAgent(command);
  if (!hasControllingTerminal()) throw notAPerson('there is no terminal to ask at', command);
}

export async function signature(repo: Repo): Promise<Signature> {
  const [name, email] = await Promise.all([readGitConfig(repo, 'user.name'), readGitConfig(repo, 'user.email')]);
  return {
    by: [name ?? userInfo().username, email && `<${email}>`].filter(Boolean).join(' '),
    at: new Date().toISOString(),
  };
}

/** The one way to a person's consent: shows what is granted, and needs `yes` typed at the controlling terminal. */
export async function confirm(repo: Repo, command: CommandLine, title: string, details: string[]): Promise<Signature> {
  requirePerson(command);
  const shown: Line[] = [[toned('bold', title)], ...indent(details)];
  if (askAtTerminal(shown, 'Type yes to go on: ').toLowerCase() !== 'yes') {
    throw new Failure('refused', 'The answer was not "yes", so nothing was granted.', command);
  }
  return signature(repo);
}

import { existsSync } from 'node:fs';
import { Failure } from '../../base/failure.ts';
import type { Next } from '../../base/next.ts';
import { isBranchName } from '../../git/refs.ts';
import { isProtected, type Project } from '../../project/project.ts';
import { type Member, workspacesOf } from '../record.ts';

const LONGEST = 50;
const ANOTHER = 'kernel workspace new <another name>';

/** The name becomes a folder and a branch on any system. */
function nameFault(name: string): string | undefined {
  if (name.length > LONGEST) return `it is longer than ${LONGEST} characters`;
  if (!/^[\w.-]+$/.test(name)) return 'it must consist of ASCII letters, digits, "-", "_" and "."';
  if (!/^[a-z\d](?:.*[a-z\d])?$/i.test(name)) return 'it must start and end with a letter or a digit';
  if (/\.\.|\.lock$|^(?:\w+_)?head$/i.test(name)) return 'git does not take it for a branch';
  return /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(name) ? 'Windows does not take it for a folder' : undefined;
}

export function refuseBadName(name: string): void {
  const fault = nameFault(name);
  if (!fault) return;
  const words = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const plain = words.match(/[a-z\d]+/g)?.join('-') ?? '';
  const branch = /^\w+\/[\w.-]+$/.test(name) ? ` --branch ${name}` : '';
  const next: Next = nameFault(plain) ? ANOTHER : `kernel workspace new ${plain}${branch}`;
  throw new Failure('usage', `"${name.slice(0, 2 * LONGEST)}" cannot name a workspace: ${fault}.`, next);
}

export async function refuseBadBranch(project: Project, name: string, branch: string): Promise<void> {
  if (branch !== name && (branch.includes('*') || !(await isBranchName(project.repo, branch)))) {
    throw new Failure('usage', `Git does not take "${branch}" for a branch.`, `kernel workspace new ${name}`);
  }
  if (branch === project.trunk.branch || isProtected(project, branch)) {
    throw new Failure('usage', `${branch} is a protected branch, and a workspace needs one of its own.`, ANOTHER);
  }
}

/** Names that differ in letter case are one folder and one ref on macOS and Windows. */
export function refuseTaken(member: Member, name: string, branch: string, refs: readonly string[]): void {
  const twin = workspacesOf(member).find((other) => other.name.toLowerCase() === name.toLowerCase());
  if (twin) {
    const next: Next = twin.maker ? 'kernel doctor' : `kernel workspace resume ${twin.name}`;
    throw new Failure('unavailable', `There is a workspace ${twin.name} already.`, next);
  }
  const wanted = [`refs/heads/${branch}/`, `refs/remotes/${member.trunk.remote}/${branch}/`].map((ref) =>
    ref.toLowerCase(),
  );
  const clash = refs.find((ref) => {
    const held = `${ref.toLowerCase()}/`;
    return wanted.some((one) => one.startsWith(held) || held.startsWith(one));
  });
  const taken = clash ? `The branch ${clash.replace(/^refs\/\w+\//, '')}` : existsSync(member.root) && member.root;
  if (taken) throw existsAlready(taken);
}

export const existsAlready = (what: string) => new Failure('unavailable', `${what} exists already.`, ANOTHER);

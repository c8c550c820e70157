import { join, posix } from 'node:path';
import { isFolder } from '../base/paths.ts';
import { readText } from '../base/text.ts';
import { checkEnvironment } from '../gate/check-environment.ts';
import type { Repo } from '../git/repo.ts';
import type { Config } from '../project/schema.ts';
import { parseEnv, type Variables } from './env-file.ts';
import { currentWorkspace, type Member, memberAt, type Workspace } from './record.ts';

const USUAL_FILES = ['.env', '.env.local'];

/** Python projects often have a virtualenv named .env, which is no env file. */
export function namedEnvFiles({ workspace }: Config, { source }: Member): string[] {
  return [workspace?.env ?? USUAL_FILES]
    .flat()
    .map((file) => posix.normalize(file.replaceAll('\\', '/')))
    .filter((file) => !isFolder(join(source, file)));
}

/** The variables of env files in a folder. A later file outranks an earlier one. */
export function readEnvFiles(folder: string, files: readonly string[]): Variables {
  return files.reduce((known: Variables, file) => parseEnv(readText(join(folder, file)) ?? '', known), {});
}

/** What the env files say now outranks what kernel gave, so that an edit by hand counts. */
export function memberEnvironment({ name, ports }: Workspace, member: Member): Variables {
  return {
    ...member.variables,
    ...readEnvFiles(member.root, member.envFiles),
    KERNEL_WORKSPACE: name,
    KERNEL_MAIN_CHECKOUT: member.source,
    KERNEL_PORT_FIRST: String(ports.first),
    KERNEL_PORT_LAST: String(ports.last),
  };
}

/** The variables to add for a command that runs in this worktree; none outside a workspace. */
export function workspaceEnvironment(repo: Pick<Repo, 'root' | 'commonDir'>): Variables {
  const workspace = currentWorkspace(repo);
  const member = workspace && memberAt(workspace, repo);
  return member ? memberEnvironment(workspace, member) : {};
}

/** The whole environment of `setup` and `exec`. As for a check, the worktree's own programs are on PATH. */
export function workEnvironment(workspace: Workspace, member: Member): NodeJS.ProcessEnv {
  const { KERNEL_CHECK: _, ...inherited } = checkEnvironment({ run: '' }, member.root, member.root);
  return { ...inherited, ...memberEnvironment(workspace, member) };
}

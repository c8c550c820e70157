import { isCheckout } from '../base/paths.ts';
import { latestReceipts } from '../gate/receipts.ts';
import { readSeal } from '../gate/seal.ts';
import { type Divergence, divergences } from '../git/divergence.ts';
import type { Repo } from '../git/repo.ts';
import { uncommittedWork } from './blank-task.ts';
import type { Request } from './forge/forge.ts';
import { type Member, projectWorkspaces, sourceOf, type Workspace } from './record.ts';
import { readTips } from './tips.ts';

/** One repository of one workspace. */
export interface Standing extends Divergence {
  name: string;
  path: string;
  /** Its folder was deleted by hand. */
  missing: boolean;
  dirty: boolean;
  /** From receipts alone. `red`: a check's last run on this branch failed. */
  gate: 'sealed' | 'red' | 'unsealed';
  red: string[];
  pushed: boolean;
  request: Pick<Request, 'number' | 'url' | 'state'> | null;
}

interface Entry {
  workspace: Workspace;
  member: Member;
}

async function requestsOf(member: Member, branches: readonly string[]): Promise<Map<string, Request>> {
  if (branches.length === 0) return new Map();
  const [{ findRequests }, { sourceProject }] = await Promise.all([import('./forge/forge.ts'), import('./member.ts')]);
  return findRequests(await sourceProject(member), branches);
}

/** All that one repository says of its branches takes three git calls, however many workspaces there are. */
async function readRepository(first: Member, entries: readonly Entry[], asksForge: boolean) {
  const branches = entries.map(({ workspace }) => workspace.branch);
  const tipsOf = await readTips(first, branches);
  const { trunkTip } = tipsOf(first.trunk.branch);
  const sealOf = (branch: string) => readSeal({ ...first, head: tipsOf(branch).tip });
  // A forge may have deleted the branch of a request that it merged.
  const sent = branches.filter((branch) => asksForge && !first.isDocs && (tipsOf(branch).remoteTip || sealOf(branch)));
  const tips = branches.flatMap((branch) => tipsOf(branch).tip ?? []);
  const [distances, requests] = await Promise.all([
    trunkTip && tips.length > 0 ? divergences(sourceOf(first), tips, trunkTip) : undefined,
    requestsOf(first, sent),
  ]);
  const receipts = latestReceipts(first, entries.map(({ workspace }) => workspace.createdAt).sort()[0] ?? '');

  return ({ branch, createdAt }: Workspace) => {
    const { tip = '', remoteTip } = tipsOf(branch);
    const [seal, request] = [sealOf(branch), requests.get(branch)];
    const since = seal?.at ?? createdAt;
    const red = receipts
      .filter((one) => one.branch === branch && !one.passed && one.at > since)
      .map(({ check }) => check);
    return {
      ...(distances?.get(tip) ?? { ahead: 0, behind: 0 }),
      gate: red.length > 0 ? 'red' : seal?.branch === branch ? 'sealed' : 'unsealed',
      red,
      pushed: remoteTip !== undefined,
      request: request ? { number: request.number, url: request.url, state: request.state } : null,
    } as const;
  };
}

/** Writes nothing, and asks the forge only about branches that were pushed or sealed. */
export async function listWorkspaces(repo: Repo, asksForge: boolean) {
  const workspaces = projectWorkspaces(repo);
  const entries = workspaces.flatMap((workspace) => workspace.members.map((member) => ({ workspace, member })));
  const readers = new Map<string, ReturnType<typeof readRepository>>();
  const standingOf = async (workspace: Workspace, member: Member): Promise<Standing> => {
    const { name, root, commonDir } = member;
    const others = entries.filter((entry) => entry.member.commonDir === commonDir);
    const reader = readers.get(commonDir) ?? readRepository(member, others, asksForge);
    readers.set(commonDir, reader);
    const missing = !isCheckout(root);
    const [read, dirty] = await Promise.all([reader, missing ? [] : uncommittedWork(workspace, member)]);
    return { name, path: root, missing, dirty: dirty.length > 0, ...read(workspace) };
  };
  return Promise.all(
    workspaces.map(async (workspace) => ({
      workspace,
      repos: await Promise.all(workspace.members.map((member) => standingOf(workspace, member))),
    })),
  );
}

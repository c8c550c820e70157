import { basename } from 'node:path';
import { withOverride } from '../../approval/overrides.ts';
import { Failure } from '../../base/failure.ts';
import { shellQuote } from '../../base/text.ts';
import type { Gate } from '../../gate/gate.ts';
import { readSeal } from '../../gate/seal.ts';
import { readPlan } from '../plan.ts';
import { currentWorkspace } from '../record.ts';
import { requestBody } from './body.ts';
import { advanceLocalTrunk, demandFastForward, pushSealed, trackPushed } from './deliver.ts';
import { type ForgeView, type Published, publish, requestTitle, viewForge } from './publish.ts';
import {
  demandFinishable,
  demandSeal,
  type FinishOptions,
  finishCommand,
  readWork,
  refusal,
  type Sealed,
} from './ready.ts';

/** What the hooks know, and a feature may not import. */
export interface Hooks {
  openGate(root: string): Promise<Gate>;
  /** Throws where pre-push would refuse. Returns the grants that the push relies on. */
  rehearsePush(gate: Gate, commit: string, branch: string): Promise<string[]>;
}

export interface Finished extends Published {
  name: string;
  branch: string;
  base: string;
  commit: string;
}

interface Part extends Sealed {
  name: string;
  reliesOnGrants: boolean;
  view: ForgeView | undefined;
}

/** Does `work` for each repository in turn. A failure in another than the current one says where it is. */
async function inEach<Item extends { gate: Gate }, T>(items: Item[], here: Gate, work: (item: Item) => Promise<T>) {
  const results: T[] = [];
  for (const item of items) {
    const { root } = item.gate.project.repo;
    try {
      results.push(await work(item));
    } catch (error) {
      if (!(error instanceof Failure) || root === here.project.repo.root) throw error;
      const next = `in ${shellQuote(root)}: ${error.next}`;
      throw new Failure(error.kind, `${error.message} (${basename(root)})`, next, error.details);
    }
  }
  return results;
}

async function codeRepos(here: Gate, hooks: Hooks): Promise<{ name: string; gate: Gate }[]> {
  const { repo, docsHome } = here.project;
  const members = currentWorkspace(repo)?.members.filter(({ isDocs }) => !isDocs);
  if (!members) return [{ name: docsHome?.name ?? basename(repo.root), gate: here }];
  return Promise.all(
    members.map(async ({ name, root }) => ({ name, gate: root === repo.root ? here : await hooks.openGate(root) })),
  );
}

/** All that can be refused without connecting. Undefined for a repository in which the branch changes nothing. */
async function prepare(name: string, gate: Gate, options: FinishOptions, hooks: Hooks): Promise<Part | undefined> {
  const { repo, trunk } = gate.project;
  const work = await readWork(gate);
  const part = { ...work, name, reliesOnGrants: false, view: undefined };
  if (work.commits.length === 0) {
    const seal = readSeal(repo);
    return seal && seal.base !== seal.commit ? { ...part, seal } : undefined;
  }
  demandFinishable(work, options);
  const seal = await demandSeal(work, options);
  const rehearse = () => hooks.rehearsePush(gate, seal.commit, options.merge ? trunk.branch : work.branch);
  const grants = work.hasRemote ? await withOverride(repo, options.override, rehearse) : [];
  return { ...part, seal, reliesOnGrants: grants.length > 0 };
}

function mergedRequest({ view, seal }: Part) {
  return view?.requests.find(({ state, head }) => state === 'merged' && head === seal.commit);
}

function isMerged(part: Part): boolean {
  return part.commits.length === 0 || mergedRequest(part) !== undefined;
}

async function merge(part: Part): Promise<Published> {
  if (part.hasRemote) await pushSealed(part, true);
  const [cause, ...details] = await advanceLocalTrunk(part);
  if (cause && !part.hasRemote) throw refusal(cause, `mend that, then: ${finishCommand({ merge: true })}`, details);
  return { outcome: 'merged', notes: cause ? [cause, ...details] : [] };
}

async function propose(part: Part, siblings: string[]): Promise<Published> {
  const { gate, branch, seal, view } = part;
  const body = requestBody({ task: undefined, plan: readPlan(gate.project), seal, siblings });
  await pushSealed(part, false);
  await trackPushed(part);
  if (!view) return { outcome: 'pushed', notes: [] };
  return publish(view, { branch, base: gate.project.trunk.branch, title: requestTitle(part, () => true), body });
}

/** Takes the current branch, in each repository of its workspace, to a request or onto the default branch. */
export async function finish(here: Gate, options: FinishOptions, hooks: Hooks): Promise<{ repos: Finished[] }> {
  const prepared = await inEach(await codeRepos(here, hooks), here, ({ name, gate }) =>
    prepare(name, gate, options, hooks),
  );
  const parts = prepared.filter((part) => part !== undefined);
  if (parts.length === 0) throw refusal(`There is no commit that ${here.project.trunk.branch} lacks.`, 'git commit');

  await inEach(
    parts.filter((part) => !isMerged(part)),
    here,
    async (part) => {
      if (options.merge) await demandFastForward(part);
      else if (part.branch !== part.gate.project.trunk.branch) part.view = await viewForge(part);
    },
  );
  const pending = parts.filter((part) => !isMerged(part));
  // No push can be taken back, so all but the first are tried beforehand. A trial through the hook would spend a grant.
  await inEach(
    pending.slice(1).filter(({ hasRemote }) => hasRemote),
    here,
    (part) => pushSealed(part, options.merge, ['--dry-run', ...(part.reliesOnGrants ? ['--no-verify'] : [])]),
  );

  const deliver = async (part: Part): Promise<Published> => {
    if (!pending.includes(part)) return { outcome: 'already merged', url: mergedRequest(part)?.url, notes: [] };
    return options.merge
      ? merge(part)
      : propose(
          part,
          pending.flatMap((other) => (other === part ? [] : other.name)),
        );
  };
  const repos = await inEach(parts, here, async (part) => {
    const { name, branch, seal, gate } = part;
    return { name, branch, base: gate.project.trunk.branch, commit: seal.commit, ...(await deliver(part)) };
  });
  return { repos };
}

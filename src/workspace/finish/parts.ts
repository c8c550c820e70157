import { basename } from 'node:path';
import { withOverride } from '../../approval/overrides.ts';
import { Failure } from '../../base/failure.ts';
import { thisCommand } from '../../base/next.ts';
import { shellQuote } from '../../base/text.ts';
import type { Gate } from '../../gate/gate.ts';
import { readSeal } from '../../gate/seal.ts';
import { currentWorkspace } from '../record.ts';
import type { ForgeView } from './publish.ts';
import { demandFinishable, demandSeal, type FinishOptions, readWork, type Sealed } from './ready.ts';

/** What the hooks know, and a feature may not import. */
export interface Hooks {
  openGate(root: string): Promise<Gate>;
  /** Throws where pre-push would refuse. Returns the grants that the push relies on. */
  rehearsePush(gate: Gate, commit: string, branch: string): Promise<string[]>;
}

export interface NamedGate {
  name: string;
  gate: Gate;
}

/** A repository whose branch is ready to go. */
export interface Part extends Sealed {
  name: string;
  reliesOnGrants: boolean;
  view?: ForgeView;
}

/** The repositories of the current workspace; outside one, this repository and its docs repository. */
export async function openRepos(here: Gate, hooks: Hooks): Promise<{ code: NamedGate[]; docs: NamedGate | undefined }> {
  const { repo, docsHome } = here.project;
  const open = async ({ name, root }: { name: string; root: string }) => ({
    name,
    gate: root === repo.root ? here : await hooks.openGate(root),
  });
  const members = currentWorkspace(repo)?.members ?? [
    { name: docsHome?.name ?? basename(repo.root), root: repo.root, isDocs: false },
    ...(docsHome?.name ? [{ name: basename(docsHome.path), root: docsHome.path, isDocs: true }] : []),
  ];
  const docs = members.find(({ isDocs }) => isDocs);
  const code = await Promise.all(members.filter((member) => member !== docs).map(open));
  return { code, docs: docs && (await open(docs)) };
}

/** Does `work` for each repository in turn. A failure in another than the current one says where it is. */
export async function inEach<Item extends { gate: Gate }, T>(
  here: Gate,
  items: readonly Item[],
  work: (item: Item) => Promise<T>,
): Promise<T[]> {
  const results: T[] = [];
  for (const item of items) {
    const { root } = item.gate.project.repo;
    try {
      results.push(await work(item));
    } catch (error) {
      if (!(error instanceof Failure) || root === here.project.repo.root) throw error;
      // finish goes on from any repository of the workspace.
      const isRetry = error.next.endsWith(`, then: ${thisCommand()}`);
      throw new Failure(
        error.kind,
        `${basename(root)}: ${error.message}`,
        isRetry ? error.next : `cd ${shellQuote(root)}, then: ${error.next}`,
        error.details,
      );
    }
  }
  return results;
}

/**
 * Refuses all that can be refused without connecting. A repository in which the branch changes nothing is no part.
 * `record` may be uncommitted.
 */
export async function prepare(
  { name, gate }: NamedGate,
  record: string[],
  options: FinishOptions,
  hooks: Hooks,
): Promise<Part[]> {
  const { repo, trunk } = gate.project;
  const work = await readWork(gate, record);
  if (work.commits.length === 0) {
    const seal = readSeal(repo);
    return seal && seal.base !== seal.commit ? [{ ...work, name, seal, reliesOnGrants: false }] : [];
  }
  demandFinishable(work, options);
  const seal = await demandSeal(work, record, options);
  const rehearse = () => hooks.rehearsePush(gate, seal.commit, options.merge ? trunk.branch : work.branch);
  const grants = work.hasRemote ? await withOverride(repo, options.override, rehearse) : [];
  return [{ ...work, name, seal, reliesOnGrants: grants.length > 0 }];
}

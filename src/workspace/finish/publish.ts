import { Failure } from '../../base/failure.ts';
import { subjectOf } from '../../messages/generated.ts';
import { isRecordMessage } from '../assignment.ts';
import { type Draft, type Forge, openForge, type Request } from '../forge/forge.ts';
import { withBody } from './body.ts';
import type { Sealed } from './ready.ts';

export interface Published {
  outcome: 'opened' | 'updated' | 'pushed' | 'merged' | 'already merged';
  /** The request, or the page on which to open one. */
  url?: string | undefined;
  notes: string[];
}

export interface ForgeView {
  forge: Forge | undefined;
  requests: Request[];
  /** A forge that cannot be asked holds up no push, so this is thrown after it. */
  failure?: Failure;
}

export async function viewForge({ gate, branch }: Sealed): Promise<ForgeView> {
  const forge = await openForge(gate.project);
  try {
    return { forge, requests: (await forge?.api?.list(branch)) ?? [] };
  } catch (error) {
    if (!(error instanceof Failure) || error.kind !== 'environment') throw error;
    return { forge, requests: [], failure: error };
  }
}

/** A squash merge makes the title a commit's subject, so it is the first one that the project's rules accepted. */
export function requestTitle({ commits, branch }: Sealed): string {
  const first = commits.findLast(({ parents, message }) => parents.length < 2 && !isRecordMessage(message));
  return [...((first && subjectOf(first.message)) || branch)].slice(0, 240).join('');
}

/** Opens the request of a branch that was pushed, or updates the one that is open. */
export async function publish({ forge, requests, failure }: ForgeView, draft: Draft): Promise<Published> {
  const page = forge?.compareUrl(draft.branch, draft.base);
  if (!forge?.api) {
    return { outcome: 'pushed', url: page, notes: forge?.login ? [`For kernel to open it: ${forge.login}`] : [] };
  }
  try {
    if (failure) throw failure;
    const open = requests.find(({ state }) => state === 'open');
    if (!open) return { outcome: 'opened', url: await forge.api.open(draft), notes: [] };
    await forge.api.setBody(open, withBody(open.body, draft.body));
    return { outcome: 'updated', url: open.url, notes: [] };
  } catch (error) {
    if (error instanceof Failure) error.details.push(`${draft.branch} is pushed. To open its request by hand: ${page}`);
    throw error;
  }
}

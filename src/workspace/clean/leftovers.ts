import { existsSync } from 'node:fs';
import type { Next } from '../../base/next.ts';
import type { Repo } from '../../git/repo.ts';
import { closingOf } from '../closing.ts';
import { describeDatabase } from '../database/database.ts';
import { releasePorts, reservations } from '../ports.ts';
import { inTurn, type Workspace, workspacesOf } from '../record.ts';
import { cleanWorkspaces } from './clean.ts';
import { describeStray, dropStray, straysOf } from './databases.ts';
import { dismantle } from './dismantle.ts';
import { findLooseWork, findOccupant, isBeingMade, readBranches } from './survey.ts';

/** Something that no living workspace holds. `free` is missing where that takes a decision. */
export interface Leftover {
  message: string;
  next?: Next;
  free?: () => unknown;
}

function holdings({ ports, members, task }: Workspace): string {
  const databases = members.flatMap(({ database }) => (database ? `the database ${describeDatabase(database)}` : []));
  return [`ports ${ports.first}-${ports.last}`, ...databases, ...(task ? [`the claim on ${task}`] : [])].join(', ');
}

async function leftoverOf(repo: Repo, workspace: Workspace): Promise<Leftover[]> {
  const { name, members, maker, branch } = workspace;
  const gone = members.filter(({ root }) => !existsSync(root));
  if (isBeingMade(workspace) || (!maker && gone.length === 0)) return [];
  const abandon: Next = `kernel workspace clean ${name} --abandon`;
  if (maker) {
    const message = `the workspace ${name} was never completed, and holds ${holdings(workspace)}`;
    const free = () => cleanWorkspaces(repo, [workspace], 'named');
    return [(await findLooseWork(workspace)) ? { message, next: abandon } : { message, free }];
  }
  const message = `the workspace ${name} lost its folder ${gone[0]?.root}, and still holds ${holdings(workspace)}`;
  const occupant = await findOccupant(workspace, 'named');
  if (occupant || gone.length < members.length) return [{ message, next: occupant?.next ?? abandon }];

  // Freeing it would drop the claim, and with it the proof that its task is done.
  if (closingOf(workspace)) return [{ message, next: `get it merged, then: kernel workspace clean ${name}` }];

  const states = await readBranches(workspace);
  const spent = states.filter(({ work }) => work !== 'unmerged');
  const tips = new Map(spent.map(({ member, tip }) => [member, tip]));
  const stays = spent.length < states.length ? `; its branch ${branch} is not merged, and stays` : '';
  return [
    { message: message + stays, free: () => inTurn(members, () => dismantle(workspace, { force: false, tips })) },
  ];
}

// `workspace new` reserves its ports a moment before it writes its record.
const isJustReserved = ({ at }: { at: string }) => Date.now() - Date.parse(at) < 2000;

export async function findLeftovers(repo: Repo): Promise<Leftover[]> {
  const orphans = reservations().filter(
    (held) => !isJustReserved(held) && !workspacesOf(held).some(({ id }) => id === held.id),
  );
  return [
    ...(await Promise.all(workspacesOf(repo).map((workspace) => leftoverOf(repo, workspace)))).flat(),
    ...straysOf(repo).map((stray) => ({ message: `${describeStray(stray)} is left`, free: () => dropStray(stray) })),
    ...orphans.map(({ id, name, first, last, commonDir }) => ({
      message: `ports ${first}-${last} are reserved for a workspace ${name} that ${commonDir} no longer has`,
      free: () => releasePorts(id),
    })),
  ];
}

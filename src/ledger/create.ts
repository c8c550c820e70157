import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Adr, ItemType, Task } from './files/item.ts';
import { FOLDERS, readItem, writeItem } from './files/shelf.ts';
import { checkedBody, checkedGlobs, checkedText, checkedTexts, requireScope } from './input.ts';
import type { Ledger } from './place.ts';

type Texts = readonly string[] | undefined;

interface Draft {
  title: string;
  scope: Texts;
  body?: string | undefined;
}

export interface TaskDraft extends Draft {
  criteria?: Texts;
  verify?: Texts;
  blockedBy?: Texts;
  /** Keeps it under the git common dir, out of every commit. */
  isLocal?: boolean | undefined;
}

interface AdrDraft extends Draft {
  constraint: string;
  supersedes?: Texts;
  enforcedBy?: Texts;
}

function begin(ledger: Ledger, type: ItemType, root: string, draft: Draft) {
  const id = `${type}-${randomBytes(6).toString('hex')}`;
  const scope = checkedGlobs(ledger, draft.scope);
  requireScope(scope);
  return {
    id,
    path: join(root, FOLDERS[type], `${id}.md`),
    title: checkedText('title', draft.title),
    created: new Date().toISOString(),
    scope,
    body: checkedBody(draft.body),
    flaws: [],
  };
}

export async function fullIds(ledger: Ledger, type: ItemType, typed: Texts = []): Promise<string[]> {
  const items = await Promise.all(typed.map((one) => readItem(ledger, one, type)));
  return [...new Set(items.map(({ id }) => id))];
}

export async function createTask(ledger: Ledger, draft: TaskDraft): Promise<Task> {
  return writeItem({
    ...begin(ledger, 'task', draft.isLocal ? ledger.localPath : ledger.home.path, draft),
    type: 'task',
    status: 'open',
    criteria: checkedTexts('criterion', draft.criteria),
    verify: checkedTexts('check', draft.verify),
    blockedBy: await fullIds(ledger, 'task', draft.blockedBy),
    evidence: [],
  });
}

export async function createAdr(ledger: Ledger, draft: AdrDraft): Promise<Adr> {
  return writeItem({
    ...begin(ledger, 'adr', ledger.home.path, draft),
    type: 'adr',
    status: 'proposed',
    constraint: checkedText('constraint', draft.constraint),
    supersedes: await fullIds(ledger, 'adr', draft.supersedes),
    enforcedBy: checkedTexts('check', draft.enforcedBy),
  });
}

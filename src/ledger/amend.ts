import { isAgent } from '../approval/person.ts';
import { Failure } from '../base/failure.ts';
import type { Next } from '../base/next.ts';
import { changeClaims } from './claims/exchange.ts';
import { callerOf, describeClaim, refuseFinished } from './claims/holding.ts';
import { lastTerms, lostTerms, termsOf } from './claims/terms.ts';
import { fullIds } from './create.ts';
import { contentOf, fetchRatifications } from './decisions/ratification.ts';
import { readDecision } from './decisions/standing.ts';
import { snakeCase } from './files/fields.ts';
import { type Adr, type Item, LISTS, type Task } from './files/item.ts';
import { appendLog, readLog } from './files/log.ts';
import { isLocalTask, matchingIds, readItem, readShelf, writeItem } from './files/shelf.ts';
import { checkedBody, checkedGlobs, checkedText, checkedTexts, requireScope } from './input.ts';
import { exclusively, type Ledger } from './place.ts';
import { describeMiss } from './remote.ts';
import { cyclesIn, describeCycle } from './tasks/blockers.ts';

type List = (typeof LISTS)[number];
type Lists = Partial<Record<List, readonly string[] | undefined>>;

export interface Amendment {
  add: Lists;
  drop: Lists;
  title?: string | undefined;
  constraint?: string | undefined;
  /** Appended to the body. */
  body?: string | undefined;
}

const isIdList = (list: List) => list === 'blockedBy' || list === 'supersedes';

function checkedAdditions(ledger: Ledger, item: Item, list: List, typed: readonly string[]) {
  if (isIdList(list)) return fullIds(ledger, item.type, typed);
  return list === 'scope' ? checkedGlobs(ledger, typed) : checkedTexts(list, typed);
}

function entryToDrop(ledger: Ledger, { id }: Item, list: List, entries: readonly string[], typed: string): string {
  if (entries.includes(typed.trim())) return typed.trim();
  // A glob is dropped as it was added, also where its folder is gone.
  const [stored] = list === 'scope' ? checkedGlobs(ledger, [typed]) : [];
  const [found, another] = isIdList(list)
    ? matchingIds(typed, entries)
    : entries.filter((one) => one === stored || one === `${stored}/`);
  if (found !== undefined && another === undefined) return found;
  const cause = `"${typed}" is not one entry of ${snakeCase(list)} in ${id}.`;
  throw new Failure('usage', cause, `kernel show ${id}`, [...entries]);
}

async function amended<Kind extends Item>(ledger: Ledger, item: Kind, { add, drop, ...texts }: Amendment) {
  const next = { ...item };
  const changes: string[] = [];
  const set = (field: string, value: unknown, said: readonly string[]) => {
    if (!(field in item)) {
      throw new Failure('usage', `${item.id} has no field "${snakeCase(field)}".`, 'kernel amend --help');
    }
    Object.assign(next, { [field]: value });
    changes.push(...said);
  };
  for (const list of LISTS.filter((name) => add[name] ?? drop[name])) {
    const before = (item as Lists)[list] ?? [];
    const dropped = (drop[list] ?? []).map((typed) => entryToDrop(ledger, item, list, before, typed));
    const added = (await checkedAdditions(ledger, item, list, add[list] ?? [])).filter((one) => !before.includes(one));
    const said = (verb: string, entries: string[]) => entries.map((entry) => `${verb} ${snakeCase(list)}: ${entry}`);
    const after = [...before.filter((entry) => !dropped.includes(entry)), ...added];
    set(list, after, [...said('Dropped from', dropped), ...said('Added to', added)]);
  }
  for (const field of ['title', 'constraint'] as const) {
    const text = texts[field] === undefined ? undefined : checkedText(field, texts[field]);
    if (text !== undefined) set(field, text, [`New ${field}: ${text}`]);
  }
  if (texts.body !== undefined) set('body', item.body + checkedBody(texts.body), ['Added to the body.']);
  requireScope(next.scope);
  if (add.blockedBy ?? add.supersedes) await refuseCycle(ledger, next);
  return { item: next, changes };
}

async function refuseCycle(ledger: Ledger, item: Item): Promise<void> {
  const all: Item[] = [...(await readShelf(ledger, item.type)).items, item];
  const edges = new Map(all.map((one) => [one.id, one.type === 'task' ? one.blockedBy : one.supersedes]));
  for (const cycle of cyclesIn(edges, [item.id])) {
    if (!cycle.includes(item.id)) continue;
    throw new Failure('usage', `That would make a cycle: ${describeCycle(cycle)}.`, 'kernel graph');
  }
}

/** Otherwise an agent could release a task, soften it and claim it again. */
async function refuseSoftening(task: Task): Promise<void> {
  if (!isAgent() || !(await readLog(task)).entries.some(({ kind }) => kind === 'released')) return;
  const cause = `${task.id} has been worked on, so only a person can drop its criteria, verifiers or repositories.`;
  throw new Failure('diverged', cause, `kernel log --task ${task.id} "<why they should change>"`);
}

async function amendTask(ledger: Ledger, task: Task, amendment: Amendment) {
  const { add, drop } = amendment;
  if (drop.criteria ?? drop.verify) await refuseSoftening(task);
  const touchesFrozen = (add.criteria ?? drop.criteria ?? add.verify ?? drop.verify) !== undefined;
  const frozen = (since: string, next: Next) =>
    new Failure('diverged', `The criteria and verifiers of ${task.id} are frozen: it is ${since}.`, next);
  return changeClaims(ledger, {
    isLocalOnly: !touchesFrozen || isLocalTask(ledger, task),
    decide(claims) {
      const claim = claims.get(task.id);
      if (touchesFrozen && task.status !== 'open') throw frozen(task.status, 'kernel new task --help');
      if (touchesFrozen && claim) throw frozen(describeClaim(claim), `kernel release ${task.id} --reason "<why>"`);
      return [];
    },
    async finish() {
      const latest = await readItem(ledger, task.id, 'task');
      refuseFinished(latest);
      const { item, changes } = await amended(ledger, latest, amendment);
      if (changes.length === 0) return { item, changes };
      if (lostTerms(ledger, item, latest).scope.length > 0) await refuseSoftening(task);
      writeItem(item);
      const terms = !isAgent() && (await lastTerms(item)) ? termsOf(item) : undefined;
      appendLog(item, { kind: 'amended', by: await callerOf(ledger), text: changes.join('\n'), terms });
      return { item, changes };
    },
  });
}

async function amendAdr(ledger: Ledger, { id }: Adr, amendment: Amendment) {
  const adr = await readItem(ledger, id, 'adr');
  const { item, changes } = await amended(ledger, adr, amendment);
  if (contentOf(item) === contentOf(adr)) return { item: writeItem(item), changes, notice: undefined };
  const fetched = await fetchRatifications(ledger);
  const { standing } = await readDecision(ledger, adr);
  if (standing !== 'proposed') {
    const next: Next = `kernel new adr --supersedes ${id} --title "<title>" --scope "<glob>" --constraint "<the new rule>"`;
    throw new Failure('diverged', `${id} is ${standing}, so what it binds is frozen.`, next);
  }
  const notice = fetched && !fetched.ok ? `${describeMiss(ledger, fetched)}; it may be ratified there.` : undefined;
  return { item: writeItem(item), changes, notice };
}

/** Adds and drops single entries, so that no list is ever replaced by somebody who had not seen all of it. */
export async function amendItem(ledger: Ledger, typed: string, amendment: Amendment) {
  const item = await readItem(ledger, typed);
  if (item.type === 'task') return amendTask(ledger, item, amendment);
  return exclusively(ledger, () => amendAdr(ledger, item, amendment));
}

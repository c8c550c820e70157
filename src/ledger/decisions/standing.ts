import type { Adr, Problem } from '../files/item.ts';
import { readShelf, type Shelf } from '../files/shelf.ts';
import type { Ledger } from '../place.ts';
import {
  contentOf,
  followRatifications,
  parseRatification,
  type Ratification,
  readRatifications,
  signerOf,
} from './ratification.ts';

/** An ADR with what its signatures make of it. The `status` in its file is only a word. */
export interface Decision extends Adr {
  standing: Adr['status'] | 'superseded';
  /** `key` is undefined where the program that checks the signature is not installed. */
  ratified: { by: string; at: string; key: string | undefined } | undefined;
  supersededBy: string | undefined;
}

export function isRatifier({ project }: Ledger, key: string): boolean {
  const spelled = (text: string) => (text.startsWith('SHA256:') ? text : text.replaceAll(' ', '').toUpperCase());
  return project.config.ratifiers?.map(spelled).includes(key) ?? true;
}

async function decide(ledger: Ledger, adr: Adr, sent: readonly Ratification[], isFresh: boolean): Promise<Decision> {
  const written = parseRatification(Buffer.from(adr.signature ?? '', 'base64').toString());
  const content = contentOf(adr);
  const bearing = [...written, ...sent].filter((one) => one.content === content);
  const flawed = (message: string): Problem[] => [...adr.flaws, { kind: 'status', path: adr.path, message }];
  let fault = written.length > 0 ? 'what it binds was edited after it was signed' : 'nobody signed it';

  for (const ratification of bearing.sort((one, other) => (one.at < other.at ? 1 : -1))) {
    const { verdict, by, at } = ratification;
    const { key, lacking } = await signerOf(ledger, ratification, isFresh);
    const decided = { ...adr, standing: verdict, ratified: { by, at, key }, supersededBy: undefined };
    if (key && isRatifier(ledger, key)) {
      const isTrue = adr.status === 'proposed' || bearing.some((one) => one.verdict === adr.status);
      return isTrue ? decided : { ...decided, flaws: flawed(`Its status was edited by hand; it is ${verdict}.`) };
    }
    // What cannot be checked may add a constraint, and never lifts one.
    if (lacking && verdict === 'accepted') {
      return { ...decided, flaws: flawed(`Its signature cannot be checked until ${lacking} is installed.`) };
    }
    fault = key ? `the key ${key} is not among the "ratifiers" of kernel.json` : 'its signature could not be confirmed';
  }
  const flaws = adr.status === 'proposed' ? adr.flaws : flawed(`Its status "${adr.status}" is void: ${fault}.`);
  return { ...adr, standing: 'proposed', ratified: undefined, supersededBy: undefined, flaws };
}

export function judgeEach(ledger: Ledger, adrs: readonly Adr[], sent: readonly Ratification[], isFresh = false) {
  return Promise.all(adrs.map((adr) => decide(ledger, adr, sent, isFresh)));
}

export function withSuperseded(decisions: readonly Decision[]): Decision[] {
  const successors = decisions.filter(({ standing, ratified }) => standing === 'accepted' && ratified?.key);
  const successorOf = new Map(successors.flatMap(({ id, supersedes }) => supersedes.map((old) => [old, id] as const)));
  return decisions.map((decision) => {
    const supersededBy = successorOf.get(decision.id);
    return supersededBy ? { ...decision, standing: 'superseded', supersededBy } : decision;
  });
}

/** The decisions in this worktree. */
export async function readDecisions(ledger: Ledger): Promise<Shelf<Decision>> {
  const { items: adrs, problems } = await readShelf(ledger, 'adr');
  if (adrs.length === 0) return { items: [], problems };
  await followRatifications(ledger);
  const items = withSuperseded(await judgeEach(ledger, adrs, await readRatifications(ledger)));
  return { items, problems: [...new Set([...problems, ...items.flatMap(({ flaws }) => flaws)])] };
}

export async function readDecision(ledger: Ledger, adr: Adr): Promise<Decision> {
  const found = (await readDecisions(ledger)).items.find(({ id }) => id === adr.id);
  return found ?? decide(ledger, adr, [], false);
}

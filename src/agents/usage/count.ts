import type { Client } from '../clients.ts';
import type { Opening } from './opening.ts';

export interface SkillUsage {
  name: string;
  count: number;
  clients: Partial<Record<Client, number>>;
  lastUsed: string | null;
}

export const openingKey = ({ client, id, skill }: Opening) => `${client} ${id} ${skill}`;

function groupBy(openings: Iterable<Opening>, keyOf: (opening: Opening) => string): Map<string, Opening[]> {
  const groups = new Map<string, Opening[]>();
  for (const opening of openings) {
    const group = groups.get(keyOf(opening)) ?? [];
    group.push(opening);
    groups.set(keyOf(opening), group);
  }
  return groups;
}

/**
 * Each use once. Records with the same id are one use. The others cannot be paired, so for each skill in each
 * session, the source that saw more of them is believed.
 */
export function mergeOpenings(fromHooks: readonly Opening[], fromTranscripts: readonly Opening[]): Opening[] {
  const hooked = new Map(fromHooks.map((opening) => [openingKey(opening), opening]));
  const paired = new Set(fromTranscripts.filter((opening) => hooked.delete(openingKey(opening))));
  const unpaired = [...hooked.values(), ...fromTranscripts.filter((opening) => !paired.has(opening))];
  const groups = groupBy(unpaired, ({ session, skill }) => `${session} ${skill}`);
  const believed = [...groups.values()].flatMap((group) => {
    const seenByHooks = group.filter((opening) => hooked.has(openingKey(opening)));
    return seenByHooks.length * 2 > group.length ? seenByHooks : group.slice(seenByHooks.length);
  });
  return [...paired, ...believed];
}

/** A row for each installed skill and each other one that an agent opened, the most used first. */
export function countOpenings(openings: readonly Opening[], installed: readonly string[]): SkillUsage[] {
  const bySkill = groupBy(openings, ({ skill }) => skill);
  const names = new Set([...installed, ...openings.flatMap(({ skill, isTyped }) => (isTyped ? [] : skill))]);
  const rows = [...names].map((name) => {
    const own = bySkill.get(name) ?? [];
    const last = own.reduce((latest, { at }) => Math.max(latest, at), 0);
    const clients = Object.fromEntries(
      [...groupBy(own, ({ client }) => client)].map(([key, uses]) => [key, uses.length]),
    );
    return { name, count: own.length, clients, lastUsed: own.length > 0 ? new Date(last).toISOString() : null };
  });
  return rows.sort((a, b) => b.count - a.count || a.name.localeCompare(b.name));
}

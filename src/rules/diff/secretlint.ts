import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Hit } from './hit.ts';

/**
 * What the rules use of secretlint's engine. The engine itself keeps a profile of every run, which grows without
 * bound over a long history, and lets a `secretlint-disable` comment turn off the rest of a file.
 */
interface Scanner {
  meta: { id: string };
  create(
    context: { createTranslator(): () => void; report(found: { range: [number, number] }): void },
    options: object,
  ): { file(source: { content: string; filePath: string }): void };
}

// The files beside this one do these jobs, and catch more.
const REPLACED = ['aws', 'basicauth', 'database-connection-string', 'filter-comments', 'gcp', 'privatekey', 'sendgrid'];

export const scanners = (rules as unknown as Scanner[])
  .map((rule) => ({ rule, name: rule.meta.id.replace('@secretlint/secretlint-rule-', '') }))
  .filter(({ name }) => !REPLACED.includes(name));

/** `offset` is where the line starts in its passage. */
export function secretlintHits(path: string, line: string, offset: number): Hit[] {
  const hits: Hit[] = [];
  for (const { rule, name } of scanners) {
    const report = ({ range: [start, end] }: { range: [number, number] }) => {
      hits.push({ kind: 'secret', label: `A secret (${name})`, offset: offset + start, found: line.slice(start, end) });
    };
    // The rules' own messages quote the secret, so they are never made.
    rule.create({ createTranslator: () => () => {}, report }, {}).file({ content: line, filePath: path });
  }
  return hits;
}

import type { RuleNamed } from '../../project/schema-rules.ts';
import type { Finding } from '../finding.ts';
import { type AddedSource, addedSources, type Source } from '../source/added-sources.ts';
import { commentBody, proseComments } from '../source/allowed-comments.ts';
import { languageOf } from '../source/languages.ts';
import { newOffences } from '../source/offences.ts';
import type { Outline } from '../source/outline.ts';
import type { Subject } from '../subject.ts';

/** Parsing is the slow part, and is spared where no added line starts a comment or may lie inside one. */
function mayAddComment({ path, text, added }: AddedSource): boolean {
  const lines = text.split('\n');
  const mark = languageOf(path)?.commentMark;
  const hasBlocks = mark?.test('/*');
  let [isInBlock, next] = [false, 0];
  return added.some(([first, last]) => {
    const before = lines.slice(next, first - 1).join('\n');
    const [opened, closed] = [before.lastIndexOf('/*'), before.lastIndexOf('*/')];
    if (opened >= 0 || closed >= 0) isInBlock = opened >= 0 && closed < opened + 2;
    next = last;
    return (hasBlocks && isInBlock) || mark?.test(lines.slice(first - 1, last).join('\n'));
  });
}

export async function noComments(rule: RuleNamed<'no-comments'>, subject: Subject): Promise<Finding[]> {
  const message = rule.message ?? 'This project takes no comments. Let a name or a test say it.';
  const search = ({ path, text }: Source, { comments }: Outline) =>
    proseComments(path, text, comments).flatMap((span) => {
      const written = text.slice(span.start, span.end);
      const body = commentBody(written);
      if (rule.allow?.some((start) => written.startsWith(start) || body.startsWith(start))) return [];
      return { ...span, identity: body.replace(/\s+/g, ' '), message };
    });
  const findings: Finding[][] = [];
  for await (const batch of addedSources(subject, rule.files, (path) => Boolean(languageOf(path)))) {
    findings.push(await newOffences(subject, batch.filter(mayAddComment), search));
  }
  return findings.flat();
}

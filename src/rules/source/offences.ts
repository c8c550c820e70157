import { touches } from '../../git/added-lines.ts';
import { countNewlines } from '../../git/patch.ts';
import type { Finding } from '../finding.ts';
import { lineFinder } from '../lines.ts';
import type { Subject } from '../subject.ts';
import { type AddedSource, earlierVersions, type Source } from './added-sources.ts';
import { languageOf } from './languages.ts';
import type { Outline, Span } from './outline.ts';

/** A place in a file that breaks a rule. */
export interface Offence extends Span {
  /** The same for the same offence in an earlier version of the file. */
  identity: string;
  message: string;
}

type Search = (file: Source, outline: Outline) => Offence[];

const outlines = new WeakMap<Subject['change'], Map<string, Outline>>();

async function parse(source: Source): Promise<Outline> {
  return languageOf(source.path)?.outline(source) ?? { comments: [], imports: [] };
}

/** Each file of a change is parsed once, however many rules read it. */
async function outlineOf({ change }: Subject, file: Source): Promise<Outline> {
  const known = outlines.get(change) ?? new Map<string, Outline>();
  const outline = known.get(file.path) ?? (await parse(file));
  outlines.set(change, known.set(file.path, outline));
  return outline;
}

function locate(offences: readonly Offence[], { text, added }: AddedSource) {
  const lineAt = lineFinder(text);
  return offences.map((offence) => {
    const line = lineAt(offence.start);
    const last = line + countNewlines(text.slice(offence.start, offence.end - 1));
    return { ...offence, line, isOnAddedLine: touches(added, line, last) };
  });
}

/** Each earlier offence excuses one like it, first those on lines that did not change. */
function withoutOld(offences: ReturnType<typeof locate>, earlier: readonly Offence[]) {
  const excuses = new Map<string, number>();
  const count = (identity: string, step: number) => {
    excuses.set(identity, (excuses.get(identity) ?? 0) + step);
    return excuses.get(identity) ?? 0;
  };
  for (const { identity } of earlier) count(identity, 1);
  for (const { identity, isOnAddedLine } of offences) if (!isOnAddedLine) count(identity, -1);
  return offences.filter(({ identity, isOnAddedLine }) => isOnAddedLine && count(identity, -1) < 0);
}

/** The offences that the change adds. One that the file already had is old, even where its line was edited or moved. */
export async function newOffences(subject: Subject, files: readonly AddedSource[], search: Search): Promise<Finding[]> {
  const findings: Finding[] = [];
  const suspects = [];
  for (const file of files) {
    const outline = await outlineOf(subject, file);
    if (outline.error) {
      const message = `The rules cannot read this file until its syntax is mended: ${outline.error.reason}.`;
      findings.push({ path: file.path, line: lineFinder(file.text)(outline.error.offset), message });
    }
    const offences = locate(search(file, outline), file);
    if (offences.some((offence) => offence.isOnAddedLine)) suspects.push({ ...file, offences });
  }
  const versions = await earlierVersions(subject, suspects);
  for (const [index, { path, offences }] of suspects.entries()) {
    const earlier: Offence[][] = [];
    for (const version of versions[index] ?? []) earlier.push(search(version, await parse(version)));
    for (const { line, message } of withoutOld(offences, earlier.flat())) findings.push({ path, line, message });
  }
  return findings;
}

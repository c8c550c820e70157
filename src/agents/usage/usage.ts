import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { asFailure, newerKernel } from '../../base/failure.ts';
import { packagePath } from '../../base/package.ts';
import { unlessMissing } from '../../base/text.ts';
import { listFolder, writeAtomic } from '../../store/files.ts';
import { CLIENTS, clientHomes } from '../clients.ts';
import { countOpenings, mergeOpenings, openingKey, type SkillUsage } from './count.ts';
import { hookLogPath, USAGE_FORMAT } from './hook-log.ts';
import { readJsonLines } from './json-lines.ts';
import type { Opening } from './opening.ts';
import { findTranscripts, readTranscript } from './transcripts.ts';

export interface Usage {
  skills: SkillUsage[];
  /** The installed skills that nobody opened in the last `days`. */
  unused: string[];
  days: number;
  transcripts: number;
  skippedLines: number;
  /** What could not be read or saved. The counts hold without it. */
  notes: string[];
}

const openingSchema = v.object({
  skill: v.string(),
  client: v.picklist(CLIENTS),
  session: v.string(),
  id: v.string(),
  at: v.pipe(v.number(), v.minValue(0), v.maxValue(8e15)),
  isTyped: v.boolean(),
});

function readStored(path: string): { openings: Opening[]; scanned: Set<string> } {
  const stored = { openings: [] as Opening[], scanned: new Set<string>() };
  const take = (line: unknown) => {
    const { format, scanned } = Object(line);
    if (format > USAGE_FORMAT) throw newerKernel(path);
    if (typeof scanned === 'string') stored.scanned.add(scanned);
    else if (v.is(openingSchema, line)) stored.openings.push(line);
  };
  unlessMissing(() => readJsonLines(path, ['format'], take));
  return stored;
}

/** The skills that the clients find here; where none is installed, kernel's own. */
function installedSkills(root: string | undefined): string[] {
  const skillsIn = (folder: string) => listFolder(folder).filter((name) => existsSync(join(folder, name, 'SKILL.md')));
  const folders = [
    clientHomes().claude,
    join(homedir(), '.agents'),
    ...(root ? ['.claude', '.agents', '.cursor'].map((name) => join(root, name)) : []),
  ];
  const installed = folders.flatMap((folder) => skillsIn(join(folder, 'skills')));
  return installed.length > 0 ? installed : skillsIn(packagePath('skills'));
}

/** Counts over all of this machine's projects. What transcripts showed is kept, since Claude Code deletes them. */
export function measureUsage(root: string | undefined, days: number): Usage {
  const installed = installedSkills(root);
  const keptPath = join(dirname(hookLogPath()), 'transcripts.jsonl');
  const kept = readStored(keptPath);
  const found = new Map(kept.openings.map((opening) => [openingKey(opening), opening]));
  const transcripts = findTranscripts();
  const scanned: string[] = [];
  const notes: string[] = [];
  let skippedLines = 0;
  for (const transcript of transcripts) {
    const version = `${transcript.path} ${transcript.size} ${transcript.changedAt}`;
    try {
      if (!kept.scanned.has(version)) {
        skippedLines += readTranscript(transcript, (opening) => {
          if (!found.has(openingKey(opening))) found.set(openingKey(opening), opening);
        });
      }
      scanned.push(version);
    } catch (error) {
      notes.push(`${transcript.path} could not be read to its end: ${(error as Error).message}`);
    }
  }
  try {
    const records = [...found.values(), ...scanned.map((version) => ({ scanned: version }))];
    const lines = records.map((record) => `${JSON.stringify({ format: USAGE_FORMAT, ...record })}\n`);
    if (scanned.some((version) => !kept.scanned.has(version))) writeAtomic(keptPath, lines.join(''), 0o600);
  } catch (error) {
    notes.push(`The counts were not saved. ${asFailure(error).message}`);
  }

  const skills = countOpenings(mergeOpenings(readStored(hookLogPath()).openings, [...found.values()]), installed);
  const isRecent = ({ lastUsed }: SkillUsage) => Date.now() - Date.parse(lastUsed ?? '') < days * 86_400_000;
  const unused = skills.filter((skill) => installed.includes(skill.name) && !isRecent(skill)).map(({ name }) => name);
  return { skills, unused: unused.sort(), days, transcripts: transcripts.length, skippedLines, notes };
}

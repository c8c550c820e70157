import { basename, dirname, join } from 'node:path';
import { suggestion } from '../../base/suggest.ts';
import { listFolder } from '../../store/files.ts';
import {
  ADAPTER_FILE,
  MAIN_FILE,
  readMarkdown,
  readRoles,
  readSkills,
  SKILL_FILE,
  skillsFolder,
  subfolders,
} from './catalogue.ts';
import { bodyFaults, type Surroundings } from './lint-body.ts';
import { type Fault, fieldFaults } from './lint-fields.ts';
import { type SkillSources, skillListing } from './listing.ts';

interface SkillsReport {
  ok: boolean;
  /** The number of skills and adapters that were read. */
  checked: number;
  /** Paths are absolute. */
  findings: (Fault & { path: string })[];
}

const namesOf = (items: readonly { name: string }[]) => items.map(({ name }) => name);

/** Why a folder's files would not reach a client, whatever they say. */
function layoutFault(name: string, files: readonly string[]): string | undefined {
  if (namesOf(readRoles()).includes(name)) return `${name} is the name of a role; choose another.`;
  const [hasSkill, hasAdapter] = [files.includes(SKILL_FILE), files.includes(ADAPTER_FILE)];
  if (hasSkill) return hasAdapter ? `${ADAPTER_FILE} is not used beside a ${SKILL_FILE}; keep one.` : undefined;
  if (hasAdapter) {
    const general = namesOf(readSkills(undefined));
    return general.includes(name)
      ? undefined
      : `There is no general skill ${name} to adapt.${suggestion(name, general)}`;
  }
  const twin = files.find((file) => MAIN_FILE.test(file));
  return twin ? `Rename ${twin} to ${twin.slice(0, -3).toUpperCase()}.md.` : `This folder has no ${SKILL_FILE}.`;
}

async function folderFindings(root: string, name: string, around: Surroundings): Promise<SkillsReport['findings']> {
  const folder = join(root, name);
  const files = listFolder(folder);
  const message = layoutFault(name, files);
  if (message) return [{ rule: 'layout', path: folder, message }];
  const isSkill = files.includes(SKILL_FILE);
  const path = join(folder, isSkill ? SKILL_FILE : ADAPTER_FILE);
  const file = readMarkdown(path);
  if (!file) return [{ rule: 'layout', path, message: 'This is a folder or a broken link, and must be a file.' }];
  const faults = file.fault
    ? [{ rule: 'frontmatter', ...file.fault }]
    : [...(isSkill ? fieldFaults(file, name) : []), ...(await bodyFaults(file, around))];
  return faults.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)).map((fault) => ({ ...fault, path }));
}

function listingFaults(sources: SkillSources): Fault[] {
  const { skills, characters, budget } = skillListing(sources);
  if (characters <= budget) return [];
  const own = skills.filter(({ origin }) => origin === 'project').sort((a, b) => b.characters - a.characters);
  const cause = `The listing has ${characters} characters, and Codex cuts it at ${budget}`;
  const longest = namesOf(own).slice(0, 3).join(', ');
  const mend = 'shorten descriptions, or name unused skills under agents.skip in kernel.json';
  return [{ rule: 'listing', message: `${cause}; ${mend}. The longest: ${longest}.` }];
}

/**
 * Judges the project's skills and adapters, or kernel's own where there is no docs home. Given a `folder`, it judges
 * that skill or the skills in it instead, as ones that are meant for any project.
 */
export async function lintSkills(
  { home, skip, folder }: SkillSources & { folder?: string },
  commandFaults: Surroundings['commandFaults'],
): Promise<SkillsReport> {
  const isOne = folder !== undefined && listFolder(folder).includes(SKILL_FILE);
  const root = isOne ? dirname(folder) : (folder ?? skillsFolder(home));
  const folders = isOne ? [basename(folder)] : subfolders(root);
  const names = [...new Set([...namesOf(skillListing({ home }).skills), ...subfolders(root)])];
  const findings: SkillsReport['findings'] = (isOne ? [] : listFolder(root))
    .filter((file) => /(?<!^readme)\.md$/i.test(file) && !folders.includes(file))
    .map((file) => ({ rule: 'layout', path: join(root, file), message: `Move this to NAME/${SKILL_FILE}.` }));
  for (const name of folders) {
    findings.push(...(await folderFindings(root, name, { names, isGeneral: !home, commandFaults })));
  }
  findings.push(...listingFaults({ home, skip }).map((fault) => ({ ...fault, path: root })));
  return { ok: findings.length === 0, checked: folders.length, findings };
}

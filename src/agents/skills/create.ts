import { join } from 'node:path';
import { Failure } from '../../base/failure.ts';
import { packagePath } from '../../base/package.ts';
import { readText } from '../../base/text.ts';
import { formatFrontmatter } from '../../docs/docs.ts';
import type { DocsHome } from '../../project/docs-home.ts';
import { listFolder, writeAtomic } from '../../store/files.ts';
import {
  ADAPTER_FILE,
  MAIN_FILE,
  NAME_RULE,
  readRoles,
  readSkills,
  SKILL_FILE,
  SKILL_NAME,
  skillsFolder,
} from './catalogue.ts';

export interface Created {
  name: string;
  kind: 'skill' | 'adapter';
  /** Absolute. */
  path: string;
}

/** Starts a skill of the project's own or, under a general skill's name, its adapter. It replaces no file. */
export function createSkill(home: DocsHome, name: string, description: string | undefined): Created {
  const refusal = (cause: string) => new Failure('usage', cause, 'kernel skills new <another-name>');
  if (!SKILL_NAME.test(name)) throw refusal(`"${name}" cannot name a skill: ${NAME_RULE}.`);
  if (readRoles().some((role) => role.name === name)) throw refusal(`${name} is the name of a role.`);
  const folder = join(skillsFolder(home), name);
  const existing = listFolder(folder).find((file) => MAIN_FILE.test(file));
  if (existing) throw refusal(`${join(folder, existing)} exists already.`);

  const isAdapter = readSkills(undefined).some((skill) => skill.name === name);
  if (isAdapter && description !== undefined) {
    throw new Failure(
      'usage',
      `${name} is a general skill, and its adapter has no description.`,
      `kernel skills new ${name}`,
    );
  }
  const template = readText(packagePath('templates', 'skills', isAdapter ? 'adapter.md' : 'procedure.md')) ?? '';
  const path = join(folder, isAdapter ? ADAPTER_FILE : SKILL_FILE);
  writeAtomic(
    path,
    isAdapter ? template : formatFrontmatter({ name, description: description ?? '' }, `\n${template}`),
  );
  return { name, kind: isAdapter ? 'adapter' : 'skill', path };
}

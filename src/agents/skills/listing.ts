import { readRoles, readSkills, type Skill, type SkillsHome } from './catalogue.ts';

/** Past this, Codex cuts every description short wherever it does not know the model's context window. */
const BUDGET = 8000;

/** When paths would not fit, Codex shortens their folder to `r0`, and pays about this much to explain that. */
const ROOTS_TABLE = 400;

export interface SkillSources {
  home?: SkillsHome;
  /** The names that the project does not install. */
  skip?: readonly string[] | undefined;
}

interface Listed extends Pick<Skill, 'name' | 'description'> {
  origin: Skill['origin'] | 'role';
  adapter?: string | undefined;
  /** Of its line in Codex's listing. */
  characters: number;
}

/** What an agent sees before it opens any skill. Codex gets the roles as skills, so they count. */
export function skillListing({ home, skip = [] }: SkillSources) {
  const roles = readRoles().map((role) => ({ ...role, origin: 'role' as const, adapter: undefined }));
  const installed = [...readSkills(home), ...roles].filter(({ name }) => !skip.includes(name));
  const skills = installed.map(({ name, description, origin, adapter }): Listed => {
    const line = `- ${name}: ${description} (file: r0/${name}/SKILL.md)\n`;
    return { name, description, origin, adapter, characters: [...line].length };
  });
  return { skills, characters: skills.reduce((sum, { characters }) => sum + characters, ROOTS_TABLE), budget: BUDGET };
}

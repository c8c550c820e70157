import { statSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../base/package.ts';
import { isFolder } from '../../base/paths.ts';
import { readText, unlessMissing } from '../../base/text.ts';
import { type Frontmatter, parseFrontmatter } from '../../docs/docs.ts';
import type { DocsHome } from '../../project/docs-home.ts';
import { listFolder } from '../../store/files.ts';

export const SKILL_FILE = 'SKILL.md';
export const ADAPTER_FILE = 'ADAPTER.md';
/** Either of the two, in any letter case. */
export const MAIN_FILE = /^(?:skill|adapter)\.md$/i;
export const SKILL_NAME = /^(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*$/;
export const NAME_RULE = 'a name has up to 64 lower-case letters and digits, with single hyphens between words';

export type SkillsHome = Pick<DocsHome, 'path'> | undefined;

export interface Skill {
  name: string;
  description: string;
  origin: 'general' | 'project';
  /** Absolute. The other files in it belong to the skill too. */
  folder: string;
  /** The path of the project's adapter, where it has one. */
  adapter: string | undefined;
  /** SKILL.md as a client gets it: the adapter joined, line 1 the `---`, and lines ending in LF. */
  text: string;
}

export interface Role {
  name: string;
  description: string;
  access: 'read-only' | 'write';
  /** In Claude Code's names. */
  tools: string[];
  prompt: string;
}

/** One of the four rule sets or three routes. Without globs it always applies. */
export interface RuleSet {
  name: string;
  description: string;
  globs: string[];
  body: string;
}

export interface MarkdownFile extends Frontmatter {
  path: string;
  text: string;
}

/** Undefined where the path is no file. */
export function readMarkdown(path: string): MarkdownFile | undefined {
  const saved = unlessMissing(() => statSync(path).isFile()) ? readText(path) : undefined;
  return saved === undefined ? undefined : { ...parseFrontmatter(saved), path, text: saved.replace(/\r\n?/g, '\n') };
}

export function textField({ fields }: Frontmatter, key: string): string {
  const value = fields[key];
  return typeof value === 'string' ? value.trim().replace(/\s+/g, ' ') : '';
}

export function skillsFolder(home: SkillsHome): string {
  return home ? join(home.path, 'skills') : packagePath('skills');
}

export function subfolders(folder: string): string[] {
  return listFolder(folder).filter((name) => isFolder(join(folder, name)));
}

function skillsIn(root: string, origin: Skill['origin']): Skill[] {
  return subfolders(root).flatMap((name) => {
    const folder = join(root, name);
    const file = readMarkdown(join(folder, SKILL_FILE));
    const description = file && textField(file, 'description');
    if (!description || !SKILL_NAME.test(name) || textField(file, 'name') !== name) return [];
    return { name, description, origin, folder, adapter: undefined, text: `${file.text.trim()}\n` };
  });
}

function adapted(skill: Skill, root: string): Skill {
  const adapter = readMarkdown(join(root, skill.name, ADAPTER_FILE));
  if (!adapter?.body.trim()) return skill;
  return { ...skill, adapter: adapter.path, text: `${skill.text}\n## In this project\n\n${adapter.body.trim()}\n` };
}

/**
 * The general skills with the project's adapters, then the project's own, which replace those of the same name.
 * One that no client would load is left out, and `skills lint` says why.
 */
export function readSkills(home: SkillsHome): Skill[] {
  const general = skillsIn(skillsFolder(undefined), 'general');
  if (!home) return general;
  const root = skillsFolder(home);
  const roles = readRoles().map(({ name }) => name);
  const own = skillsIn(root, 'project').filter(({ name }) => !roles.includes(name));
  const kept = general.filter(({ name }) => !own.some((skill) => skill.name === name));
  return [...kept.map((skill) => adapted(skill, root)), ...own];
}

function shippedFiles(...folder: string[]) {
  return listFolder(packagePath(...folder)).flatMap((file) => {
    const read = readMarkdown(packagePath(...folder, file));
    return read ? { ...read, name: file.replace(/\.md$/, ''), description: textField(read, 'description') } : [];
  });
}

export function readRoles(): Role[] {
  return shippedFiles('templates', 'roles').map((file) => ({
    name: file.name,
    description: file.description,
    access: textField(file, 'access') === 'write' ? 'write' : 'read-only',
    tools: textField(file, 'tools').split(', '),
    prompt: file.body.trimStart(),
  }));
}

export function readRuleSets(): RuleSet[] {
  return shippedFiles('rules', 'agents').map(({ name, description, fields, body }) => ({
    name,
    description,
    globs: [fields.globs ?? []].flat().map(String),
    body: body.trimStart(),
  }));
}

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import micromatch from 'micromatch';
import { stringify as toToml } from 'smol-toml';
import { formatFrontmatter } from '../../docs/docs.ts';
import type { Client } from '../clients.ts';
import { ADAPTER_FILE, type Role, type RuleSet, SKILL_FILE, type Skill } from '../skills/catalogue.ts';
import type { Content } from './plan.ts';

/** The one source of every client's files. */
export interface Sources {
  skills: Skill[];
  roles: Role[];
  ruleSets: RuleSet[];
}

type File = [path: string, Content];

const markdown = (fields: Record<string, unknown>, body: string): Content => ({
  content: formatFrontmatter(fields, `\n${body}`),
});

/** Hidden files stay behind, since a `.env` beside a script is not for sharing. So does whatever a link points at. */
function resourcesIn(folder: string, below = ''): File[] {
  return readdirSync(join(folder, below), { withFileTypes: true }).flatMap((entry): File[] => {
    const path = posix.join(below, entry.name);
    if (/^\.|^(?:node_modules|__pycache__)$/.test(entry.name) || [SKILL_FILE, ADAPTER_FILE].includes(path)) return [];
    if (entry.isDirectory()) return resourcesIn(folder, path);
    if (!entry.isFile()) return [];
    const file = join(folder, path);
    return [[path, { content: readFileSync(file), isExecutable: (statSync(file).mode & 0o100) !== 0 }]];
  });
}

function skillFiles(into: string, skills: readonly Skill[]): File[] {
  return skills.flatMap(({ name, text, folder, adapter }) => {
    const resources = [folder, ...(adapter ? [dirname(adapter)] : [])].flatMap((source) => resourcesIn(source));
    const files: File[] = [[SKILL_FILE, { content: text }], ...resources];
    return files.map(([path, content]): File => [`${into}/${name}/${path}`, content]);
  });
}

/** A skill cannot limit tools, so Codex gets each role as a subagent too. */
function codexRole({ name, description, access, prompt }: Role): File[] {
  const sandbox = access === 'read-only' ? { sandbox_mode: access } : {};
  const agent = toToml({ name, description, ...sandbox, developer_instructions: prompt });
  return [
    [`.agents/skills/${name}/${SKILL_FILE}`, markdown({ name, description }, prompt)],
    [`.codex/agents/${name}.toml`, { content: `${agent.trimEnd()}\n` }],
  ];
}

/** Cursor's frontmatter only looks like YAML: globs go unquoted, and every comma parts two of them. */
function cursorRule({ description, globs, body }: RuleSet): Content {
  const listed = globs.flatMap((glob) => micromatch.braces(glob, { expand: true })).join(',');
  const fields = [
    `description: ${JSON.stringify(description)}`,
    ...(listed ? [`globs: ${listed}`] : []),
    `alwaysApply: ${!listed}`,
  ];
  return { content: `---\n${fields.join('\n')}\n---\n\n${body}` };
}

/** Each client's skills, roles and rule sets, by their paths from a repository's root. */
export const FORMATS: Record<Client, (sources: Sources) => File[]> = {
  claude: ({ skills, roles, ruleSets }) => [
    ...skillFiles('.claude/skills', skills),
    ...roles.map(({ name, description, tools, prompt }): File => {
      const fields = { name, description, tools: tools.join(', ') };
      return [`.claude/agents/${name}.md`, markdown(fields, prompt)];
    }),
    ...ruleSets.map(
      ({ name, globs, body }): File => [
        `.claude/rules/kernel-${name}.md`,
        globs.length > 0 ? markdown({ paths: globs }, body) : { content: body },
      ],
    ),
  ],
  codex: ({ skills, roles, ruleSets }) => [
    ...skillFiles('.agents/skills', skills),
    ...roles.flatMap(codexRole),
    ...ruleSets.map(
      ({ name, description, globs, body }): File => [
        `.agents/rules/${name}.md`,
        markdown({ description, globs: globs.length > 0 ? globs : undefined }, body),
      ],
    ),
  ],
  cursor: ({ skills, roles, ruleSets }) => [
    ...skillFiles('.agents/skills', skills),
    ...roles.map(
      ({ name, description, access, prompt }): File => [
        `.cursor/agents/${name}.md`,
        markdown({ name, description, readonly: access === 'read-only' }, prompt),
      ],
    ),
    ...ruleSets.map((set): File => [`.cursor/rules/kernel-${set.name}.mdc`, cursorRule(set)]),
  ],
};

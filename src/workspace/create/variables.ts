import { Failure } from '../../base/failure.ts';
import { retryAfter } from '../../base/next.ts';
import { suggestion } from '../../base/suggest.ts';
import { configFor } from '../../project/docs-home.ts';
import { PLACEHOLDER, PORTS_PER_REPO, portNames } from '../../project/schema-workspace.ts';
import type { Variables } from '../env-file.ts';
import type { Workspace } from '../record.ts';
import type { Part } from './members.ts';

/** Every placeholder that this repository's values may hold, with its value where this workspace has one. */
function placeholders(workspace: Workspace, parts: readonly Part[], own: Part) {
  const known = new Map<string, string | undefined>([['name', workspace.name]]);
  const { docsHome } = own.project;
  for (const { name } of docsHome?.repos ?? []) {
    for (const port of portNames(configFor(docsHome?.config ?? {}, name))) known.set(`${name}.${port}`, undefined);
  }
  for (const [place, part] of parts.entries()) {
    for (const [at, port] of portNames(part.project.config).entries()) {
      const number = String(workspace.ports.first + place * PORTS_PER_REPO + at);
      known.set(`${part.member.name}.${port}`, number);
      if (part === own) known.set(port, number);
    }
  }
  return known;
}

/** A value that names a repository outside the workspace is left out, so the main env file's value stays. */
export function variablesOf(workspace: Workspace, parts: readonly Part[], own: Part): Variables {
  const { config } = own.project;
  const known = placeholders(workspace, parts, own);
  const templates = {
    ...Object.fromEntries(portNames(config).map((port) => [port, `{${port}}`])),
    COMPOSE_PROJECT_NAME: `${own.member.name}-${workspace.id}`
      .toLowerCase()
      .replace(/[^\w-]+/g, '-')
      .replace(/^[_-]+/, ''),
    ...config.workspace?.values,
  };
  const filled = Object.entries(templates).flatMap(([variable, template]) => {
    const keys = [...template.matchAll(PLACEHOLDER)].map(([, key = '']) => key);
    const unknown = keys.find((key) => !known.has(key));
    if (unknown) {
      const cause = `workspace.values.${variable} names {${unknown}}, which is no port.${suggestion(unknown, [...known.keys()])}`;
      throw new Failure('usage', cause, retryAfter('mend kernel.json'));
    }
    const value = template.replace(PLACEHOLDER, (_, key: string) => known.get(key) ?? '');
    return keys.every((key) => known.get(key)) ? [[variable, value]] : [];
  });
  return Object.fromEntries(filled);
}

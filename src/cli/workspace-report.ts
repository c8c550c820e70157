import type { Workspace } from '../workspace/workspace.ts';

export function workspaceJson({ name, path, branch, task, ports, members }: Workspace) {
  const repos = members.map((member) => ({ name: member.name, path: member.root, variables: member.variables }));
  return { name, path, branch, task, ports, repos };
}

export function workspaceLines({ branch, task, ports, members }: Workspace): string[] {
  const row = (label: string, value: string) => `${label.padEnd(8)} ${value}`;
  const isOwnPort = ([, value]: [string, string]) => Number(value) >= ports.first && Number(value) <= ports.last;
  const named = members.flatMap(({ name, variables }) =>
    Object.entries(variables)
      .filter(isOwnPort)
      .map((entry) => `${members.length > 1 ? `${name}.` : ''}${entry.join('=')}`),
  );
  return [
    ...members.map(({ name, root }) => row(members.length > 1 ? name : 'folder', root)),
    row('branch', branch),
    ...(task ? [row('task', task)] : []),
    row('ports', `${ports.first}-${ports.last}${named.length > 0 ? ` (${named.join(', ')})` : ''}`),
    ...members.flatMap(({ database }) =>
      database ? row('database', 'path' in database ? database.path : database.name) : [],
    ),
  ];
}

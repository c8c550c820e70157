import { type Line, toned } from '../../terminal/output.ts';
import { loadList, type Standing } from '../../workspace/workspace.ts';
import { defineCommand, repoHere } from '../command.ts';
import { workspaceJson } from '../workspace-report.ts';

const HEADINGS = ['NAME', 'BRANCH', 'PORTS', 'FILES', 'AHEAD', 'BEHIND', 'GATE', 'REQUEST'];

function cells({ missing, dirty, ahead, behind, gate, red, request, pushed }: Standing): string[] {
  return [
    missing ? 'gone' : dirty ? 'dirty' : 'clean',
    String(ahead),
    String(behind),
    gate === 'red' ? `red: ${red.join(', ')}` : gate,
    request ? `${request.state} ${request.url}` : pushed ? 'pushed' : '-',
  ];
}

function table(rows: string[][]): Line[] {
  const widths = HEADINGS.map((_, at) => Math.max(...rows.map((row) => row[at]?.length ?? 0)));
  const [heading = '', ...rest] = rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
  return [[toned('dim', heading)], ...rest];
}

export default defineCommand({
  options: (parser) => parser.option('offline', { type: 'boolean', describe: 'Do not ask the forge about requests' }),
  async run({ offline }) {
    const [repo, { listWorkspaces }] = await Promise.all([repoHere(), loadList()]);
    const listed = await listWorkspaces(repo, !offline);
    const rows = listed.flatMap(({ workspace: { name, branch, ports }, repos }) =>
      repos.map((one) => [
        repos.length > 1 ? `${name}/${one.name}` : name,
        branch,
        `${ports.first}-${ports.last}`,
        ...cells(one),
      ]),
    );
    return {
      json: {
        workspaces: listed.map(({ workspace, repos }) => ({
          ...repos[0],
          ...workspaceJson(workspace),
          dirty: repos.some(({ dirty }) => dirty),
          repos,
        })),
      },
      lines: rows.length > 0 ? table([HEADINGS, ...rows]) : ['There is no workspace.'],
      next: rows.length > 0 ? undefined : 'kernel workspace new <name>',
    };
  },
});

import { syncGlobalFiles } from '../../agents/agents.ts';
import { EXIT } from '../../base/failure.ts';
import { generateDocs } from '../../docs/docs.ts';
import { nextLine } from '../../terminal/output.ts';
import { changedPaths, clientLines, GLOBAL_OPTION, syncProjectClients } from '../client-files.ts';
import { defineCommand, gateHere } from '../command.ts';
import { listUnder } from '../docs-report.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .option('check', { type: 'boolean', default: false, describe: 'Write nothing, and exit 8 on drift' })
      .option('global', GLOBAL_OPTION),
  async run({ check, global }) {
    const { project } = await gateHere();
    const { changed: docs, absent } = await generateDocs(project, { check });
    const clients = await syncProjectClients(project, { mode: check ? 'check' : 'write' });
    if (global) clients.push(...(await syncGlobalFiles(check)));
    const changed = [...docs, ...changedPaths(clients)];
    const ok = !check || changed.length === 0;
    const lines = [
      ...(absent.length > 0 ? [`Not cloned, so passed over: ${absent.join(', ')}. Run: kernel docs sync`] : []),
      ...listUnder(check ? 'Out of date:' : 'Wrote:', docs),
      ...clientLines(clients, check ? "Out of date for the agents' clients:" : "Wrote for the agents' clients:"),
      ...(changed.length > 0 ? [] : ['The generated files are up to date.']),
      ...(ok ? [] : [nextLine('kernel docs generate')]),
    ];
    return { json: { ok, changed, absent, clients }, lines, exitCode: ok ? EXIT.done : EXIT.findings };
  },
});

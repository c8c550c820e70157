import { syncGlobalFiles } from '../../agents/agents.ts';
import { generateDocs } from '../../docs/docs.ts';
import { listUnder } from '../../terminal/output.ts';
import { changedPaths, clientLines, GLOBAL_OPTION, syncProjectClients } from '../client-files.ts';
import { defineCommand, gateHere } from '../command.ts';
import { findingsOutcome } from '../findings-report.ts';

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
      ...listUnder(check ? 'Out of date:' : 'Wrote:', docs),
      ...clientLines(clients, check ? "Out of date for the agents' clients:" : "Wrote for the agents' clients:"),
      ...(changed.length > 0 ? [] : ['The generated files are up to date.']),
    ];
    const notes = absent.map((name) => `${name} is not cloned, and was passed over. To clone it: kernel docs sync`);
    return { json: { changed, absent, clients }, lines, notes, ...findingsOutcome(ok, 'kernel docs generate') };
  },
});

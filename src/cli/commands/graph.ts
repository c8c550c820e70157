import { graphLines, mermaidLines, taskGraph } from '../../ledger/ledger.ts';
import { defineCommand } from '../command.ts';
import { ID, ledgerHere, warnOf } from '../ledger-reply.ts';

export default defineCommand({
  options: (parser) =>
    parser.positional('id', ID).option('mermaid', { type: 'boolean', describe: 'Print a Mermaid flowchart' }),
  async run({ id, mermaid }) {
    const graph = await taskGraph(await ledgerHere(), id);
    warnOf(graph.problems);
    const lines = mermaid ? mermaidLines(graph) : graphLines(graph);
    return {
      json: { ...graph, mermaid: mermaid ? lines.join('\n') : undefined },
      lines: lines.length > 0 ? lines : ['There are no tasks.'],
    };
  },
});

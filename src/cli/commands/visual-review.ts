import { pathToFileURL } from 'node:url';
import open from 'open';
import { isTerminal } from '../../terminal/output.ts';
import { prepareReview } from '../../visual/visual.ts';
import { defineCommand, gateHere } from '../command.ts';
import { captureReply } from '../visual-report.ts';

export default defineCommand({
  options: (parser) =>
    parser.option('open', { type: 'boolean', describe: 'Open the page in your browser. Default: on a terminal' }),
  async run(args) {
    const gate = await gateHere();
    const { capture, page } = await prepareReview(gate);
    // Without a desktop there is nothing to open it with, and the reply names the page anyway.
    if (args.open ?? isTerminal(process.stdout)) await open(pathToFileURL(page).href).catch(() => {});
    return captureReply(gate.project.repo, capture, page);
  },
});

import { captureVisual } from '../../visual/visual.ts';
import { defineCommand, gateHere } from '../command.ts';
import { captureReply } from '../visual-report.ts';

export default defineCommand({
  options: (parser) => parser.option('fresh', { type: 'boolean', describe: 'Photograph "before" again too' }),
  async run({ fresh = false }) {
    const { project } = await gateHere();
    return captureReply(project.repo, await captureVisual(project, fresh));
  },
});

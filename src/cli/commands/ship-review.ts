import { Failure } from '../../base/failure.ts';
import { currentChange } from '../../gate/changes.ts';
import { describeReview, recordReview, VERDICTS } from '../../gate/review.ts';
import { defineCommand, gateHere } from '../command.ts';
import { nextStepNow } from '../next-step.ts';
import { textOption } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .option('verdict', { choices: VERDICTS, demandOption: true, describe: 'Only "approved" lets the seal close' })
      .option('note', { ...textOption('What was read, and what was found'), demandOption: true }),
  async run({ verdict, note }) {
    if (!note.trim()) {
      throw new Failure(
        'usage',
        'A review needs a note.',
        `kernel ship review --verdict ${verdict} --note "<what you found>"`,
      );
    }
    const gate = await gateHere();
    const { project } = gate;
    const review = await recordReview(project, (await currentChange(project)).change, verdict, note);
    const next = await nextStepNow(gate);
    const lines = ['Recorded as a statement, for exactly this content:', `  ${describeReview(review)}`];
    return { json: { kind: 'statement', ...review }, lines, next };
  },
});

import { basename, join } from 'node:path';
import { recordMistake } from '../../docs/docs.ts';
import { requireDocsHome } from '../../project/docs-home.ts';
import { defineCommand, gateHere } from '../command.ts';
import { oneValue, textList, textOption } from '../options.ts';
import { shareStep } from '../share-step.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .option('what', { ...textOption('What happened'), demandOption: true })
      .option('cause', textOption('Its root cause'))
      .option('resolution', textOption('How it was put right'))
      .option('prevention', { ...textOption('The rule that prevents it'), demandOption: true })
      .option('scope', textList('Globs of the code that the rule is for (default: all)'))
      .option('category', oneValue('One word to group it by, such as "testing"'))
      .option('date', oneValue('When it happened (default: today)')),
  async run({ what, cause, resolution, prevention, scope = [], category, date }) {
    const { project } = await gateHere();
    const mistake = await recordMistake(project, { what, cause, resolution, prevention, scope, category, date });
    const home = requireDocsHome(project);
    const path = home.name === undefined ? mistake.path : join(home.path, mistake.path);
    const next = await shareStep(project, [mistake.path], basename(path));
    const lines = [`Recorded ${path}. Once it is shared, every agent gets its rule.`];
    return { json: { ...mistake, path }, lines, next };
  },
});

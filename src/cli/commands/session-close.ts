import { basename } from 'node:path';
import { isAgent } from '../../approval/person.ts';
import { EXIT } from '../../base/failure.ts';
import type { Next } from '../../base/next.ts';
import { listSome, plural } from '../../base/text.ts';
import { closeSession } from '../../docs/docs.ts';
import { openLedger, readClaims } from '../../ledger/ledger.ts';
import { type DocsHome, requireDocsHome } from '../../project/docs-home.ts';
import type { Project } from '../../project/project.ts';
import { describeFinding } from '../../rules/finding.ts';
import { indent, listUnder } from '../../terminal/output.ts';
import { askText, canAsk } from '../../terminal/prompts.ts';
import { currentWorkspace } from '../../workspace/workspace.ts';
import { defineCommand, gateHere } from '../command.ts';
import { lintJson, lintLines, MEND_DOCS } from '../docs-report.ts';
import { textList, textOption } from '../options.ts';
import { pushSteps, shareStep } from '../share-step.ts';

const STATES = {
  pushed: 'The docs repository has the notes, and they are pushed.',
  'no-remote': 'The docs repository has the notes. It has no remote to push them to.',
  offline: 'The remote is offline. The commit is kept, and the next kernel session close pushes it.',
  refused: 'The push was refused. The commit is kept, and the next kernel session close tries again.',
};

/** What kernel's other commands wrote in a shared docs checkout. A workspace's records go with `finish`. */
async function looseRecords(project: Project, home: DocsHome, uncommitted: readonly string[] = []): Promise<string[]> {
  if (currentWorkspace(home.repo)) return [];
  // So does a task that was done on a branch, or the team would see it as done before its code is merged.
  const claims = [...(await readClaims(openLedger(project))).values()];
  const early = claims.filter(({ state, branch }) => state === 'finished' && branch && branch !== project.trunk.branch);
  return uncommitted.filter(
    (path) => /^(?:tasks|decisions|memory\/mistakes)\//.test(path) && !early.some(({ task }) => path.includes(task)),
  );
}

async function askForNotes() {
  const ask = (question: string) => askText(`${question} Leave it empty to skip`);
  return {
    summary: await ask('What was done?'),
    decision: [await ask('What was decided?')],
    pitfall: [await ask('What cost time?')],
    rule: [await ask('Which rule holds from now on?')],
    handoff: await ask('What must the next one know?'),
  };
}

export default defineCommand({
  options: (parser) =>
    parser
      .option('summary', textOption('What was done'))
      .option('decision', textList('What was decided, and why'))
      .option('pitfall', textList('What cost time, and the way around it'))
      .option('rule', textList('A rule from now on; it joins every context'))
      .option('handoff', textOption('Where the work stands, for whoever takes this branch up')),
  async run(args) {
    const { project } = await gateHere();
    const home = requireDocsHome(project);
    const isGiven = args.summary ?? args.decision ?? args.pitfall ?? args.rule ?? args.handoff;
    const { summary, decision, pitfall, rule, handoff } =
      !isGiven && canAsk() && !isAgent() ? await askForNotes() : args;
    const filled = (items: readonly string[] = []) => items.filter((item) => item.trim());
    const notes = { summary, decisions: filled(decision), pitfalls: filled(pitfall), rules: filled(rule), handoff };
    const closed = await closeSession(project, notes);
    const { files, published, stale, unpushed, lint } = closed;

    const work = unpushed.flatMap(({ path, branch = 'a detached HEAD', uncommitted, commits }) => [
      ...(commits > 0 ? [`${path}: ${plural(commits, 'commit')} on ${branch}`] : []),
      ...(uncommitted.length > 0 ? [`${path}: not committed: ${listSome(uncommitted, 5)}`] : []),
    ]);
    const toShare =
      home.shape === 'embedded'
        ? files
        : await looseRecords(project, home, unpushed.find(({ path }) => path === home.path)?.uncommitted);
    const sharing = toShare[0] ? [await shareStep(project, toShare, basename(toShare[0]))] : [];
    const lines = [
      ...(files.length > 0 ? listUnder(`Noted in ${home.repo.root}:`, files) : ['No notes were given.']),
      ...(published && (files.length > 0 || published.state !== 'pushed')
        ? [STATES[published.state], ...indent(published.details)]
        : []),
      ...listUnder('Stale docs:', stale.map(describeFinding)),
      ...listUnder('Unpushed work:', work),
      ...lintLines(lint),
    ];
    // Whoever takes a handoff up needs the branch.
    const handed = handoff ? unpushed.filter(({ path }) => path === project.repo.root) : [];
    const mending: Next[] = lint.ok ? [] : [MEND_DOCS];
    const next = [...mending, ...sharing, ...pushSteps(project, handed)];
    const exitCode = published?.state === 'refused' ? EXIT.refused : lint.ok ? EXIT.done : EXIT.findings;
    return { json: { ...closed, lint: lintJson(lint) }, lines, next, exitCode };
  },
});

import { EXIT } from '../../base/failure.ts';
import { plural } from '../../base/text.ts';
import { verify } from '../../gate/verify.ts';
import { branchNamed } from '../../git/repo.ts';
import { BUILT_INS } from '../../hooks/built-in-checks.ts';
import { decisionRequirements } from '../../hooks/decision-requirements.ts';
import { describeFinding } from '../../rules/finding.ts';
import { indent, type Line, listUnder, toned } from '../../terminal/output.ts';
import { defineCommand, repoHere } from '../command.ts';
import { resultJson } from '../gate-report.ts';
import { reportToGitHub } from '../github-actions.ts';
import { oneValue } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .option('base', { ...oneValue('Where the range starts; its kernel.json judges'), demandOption: true })
      .option('head', { ...oneValue('Where the range ends'), default: 'HEAD' })
      .option('docs', oneValue('A checkout of the docs repository, whose kernel.json judges'))
      .option('repo', oneValue("This repository's name there, where AGENTS.md does not give it")),
  async run({ base, head, docs, repo: name }) {
    const repo = await repoHere();
    const { GITHUB_HEAD_REF, CI_MERGE_REQUEST_SOURCE_BRANCH_NAME, GITHUB_ACTIONS } = process.env;
    const branch = GITHUB_HEAD_REF || CI_MERGE_REQUEST_SOURCE_BRANCH_NAME || (await branchNamed(repo, head));
    const verification = await verify(repo, BUILT_INS, {
      base,
      head,
      branch,
      docs,
      repo: name,
      requirementsOf: decisionRequirements,
    });
    const { ok, findings, forReviewers, commits, checks } = verification;
    if (GITHUB_ACTIONS === 'true') reportToGitHub(verification);

    const lines: Line[] = [
      [
        ok ? toned('green', 'Verified') : toned('red', plural(findings.length, 'finding')),
        `: ${plural(commits, 'commit')} since ${base}`,
      ],
      // The bar keeps a line of a check's output from being read as a command by the CI runner.
      ...findings.flatMap((finding) =>
        indent([`[${finding.check}] ${describeFinding(finding).replaceAll('\n', '\n  | ')}`]),
      ),
      ...listUnder(
        'For the reviewers:',
        forReviewers.map((item) => `- ${item.replaceAll('\n', ' ')}`),
      ),
    ];
    return {
      json: { ...verification, checks: checks.map(resultJson) },
      lines,
      next: ok ? undefined : 'mend these, then: kernel ship run',
      exitCode: ok ? EXIT.done : EXIT.refused,
    };
  },
});

import { existsSync } from 'node:fs';
import type { Next } from '../../base/next.ts';
import { lines, shellQuote } from '../../base/text.ts';
import { fetchedRef, listRefs } from '../../git/remotes.ts';
import type { Repo } from '../../git/repo.ts';
import { type Installed, installHooks } from '../../hooks/install/install.ts';
import { packageManager } from '../../project/detect-checks.ts';
import { loadProject } from '../../project/project.ts';
import { indent, type Line, toned } from '../../terminal/output.ts';
import { defineCommand, repoHere } from '../command.ts';
import { FIRST_COMMIT, turnedOffLines } from '../install-report.ts';
import { oneValue } from '../options.ts';

/** What gets the install's changes to the team. */
async function mergeStep(repo: Repo, { trunk, changed }: Installed): Promise<Next | undefined> {
  if (changed.length === 0) return undefined;
  const needsRequest = (await listRefs(repo, [fetchedRef(trunk)])).length > 0;
  const installs = changed.includes('package.json');
  const isIgnorable = changed.some((path) => path.endsWith('.tgz'));
  const paths = changed.map((path) => (repo.root === process.cwd() ? path : `:/${path}`));
  return [
    ...(needsRequest && (repo.branch ?? trunk.branch) === trunk.branch ? ['git switch -c add-kernel'] : []),
    ...(installs ? [`${packageManager(repo.root)} install`] : []),
    `git add ${isIgnorable ? '-f ' : ''}${paths.map(shellQuote).join(' ')}${installs ? " ':/*lock*'" : ''}`,
    FIRST_COMMIT,
    ...(needsRequest ? [`git push -u ${shellQuote(trunk.remote)} HEAD`] : []),
  ].join(' && ') as Next;
}

async function installLines(repo: Repo, installed: Installed): Promise<Line[]> {
  const { writtenConfig, turnedOff, folder } = installed;
  const { notice } = await loadProject(repo);
  return [
    ...(writtenConfig ? ['Wrote kernel.json:', ...indent(lines(writtenConfig))] : []),
    ...turnedOffLines(turnedOff),
    [toned('green', 'The hooks are installed'), ` in ${folder}.`],
    ...(notice ? [notice] : []),
  ];
}

export default defineCommand({
  options: (parser) =>
    parser
      .option('husky', { type: 'boolean', describe: 'Set kernel up for the whole team, through husky' })
      .option('package', { ...oneValue('What npm installs as kernel; default: a packed copy'), implies: 'husky' })
      .option('prepare', {
        type: 'boolean',
        describe: "For package.json's prepare script: quiet, and idle without git",
      }),
  async run({ husky, package: spec, prepare }) {
    // An install in a container image or inside a check has no commits to gate.
    const isIdle = process.env.KERNEL_CHECK || !existsSync('.git');
    if (prepare && isIdle) return { json: { installed: false } };
    const repo = await repoHere();
    const installed = await installHooks(repo, { husky, package: spec });
    const json = {
      installed: true,
      hooks: installed.folder,
      defaultBranch: installed.trunk.branch,
      changed: installed.changed,
      turnedOff: installed.turnedOff.map(({ name }) => name),
    };
    if (prepare) return { json };
    return { json, lines: await installLines(repo, installed), next: await mergeStep(repo, installed) };
  },
});

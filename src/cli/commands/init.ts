import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { syncGlobalFiles } from '../../agents/agents.ts';
import { isAgent } from '../../approval/person.ts';
import type { CommandLine, Next } from '../../base/next.ts';
import { withSlashes } from '../../base/paths.ts';
import { lines as linesOf, plural } from '../../base/text.ts';
import { generateDocs } from '../../docs/docs.ts';
import { uncommittedPaths } from '../../git/disk.ts';
import { locateRepo } from '../../git/locate.ts';
import { hasRemote } from '../../git/remotes.ts';
import type { Repo } from '../../git/repo.ts';
import { openLinkedDocs, readDocsLink, refuseUnlinked } from '../../project/docs-link.ts';
import { formatJson } from '../../project/edit-json.ts';
import { CONFIG_FILE } from '../../project/parse-config.ts';
import { isProtected, loadProject, type Project } from '../../project/project.ts';
import { DOCS_LANGUAGES } from '../../project/schema-docs.ts';
import { writeAtomic } from '../../store/files.ts';
import { type Line, listUnder, toned } from '../../terminal/output.ts';
import { canAsk } from '../../terminal/prompts.ts';
import { clientLines, GLOBAL_OPTION, syncProjectClients } from '../client-files.ts';
import { defineCommand, repoHere } from '../command.ts';
import { FIRST_COMMIT, turnedOffLines } from '../install-report.ts';
import { oneValue } from '../options.ts';
import { askForDocsRepo, type InitRequest } from '../set-up/answers.ts';
import { askForCodexSandbox, previewClientFiles, sandboxOfferLines } from '../set-up/clients.ts';
import { planEmbedded } from '../set-up/embedded.ts';
import { planSatellite } from '../set-up/satellite.ts';
import { satelliteSteps } from '../set-up/satellite-steps.ts';
import { readConfigIn, type SetUp } from '../set-up/set-up.ts';

/** A project that is set up already keeps its shape. */
async function plan(repo: Repo, request: InitRequest): Promise<SetUp> {
  const link = readDocsLink(repo);
  const own = readConfigIn(repo.root);
  let docs = request.docs ?? (link ? (await openLinkedDocs(repo, link)).root : own?.repos && repo.root);
  if (docs === undefined) refuseUnlinked(repo);
  if (request.isInteractive && !own?.docs) docs ??= await askForDocsRepo();
  return docs === undefined ? planEmbedded(repo, request) : planSatellite(repo, docs, request);
}

function planLines({ facts, config, proposed }: SetUp, verb: string): Line[] {
  const json = (keys: object) => (Object.keys(keys).length > 0 ? linesOf(formatJson(keys)) : []);
  const known = (items: readonly string[]) => items.join(', ') || 'not known';
  const found = facts && [
    `name: ${facts.name}`,
    `stack: ${known(facts.stack)}`,
    `modules: ${facts.modules.join(', ') || 'none declared'}`,
    `tests: ${known(facts.testFolders)}`,
  ];
  return [
    ...listUnder('Found:', found ?? []),
    ...listUnder(`${verb} to ${CONFIG_FILE}:`, json(config)),
    ...listUnder(`Proposed for ${CONFIG_FILE}, and not added:`, json(proposed)),
  ];
}

/** `wasClean`: all that is not committed comes from init. */
async function embeddedSteps(project: Project, wasClean: boolean): Promise<Next[]> {
  const { repo, trunk } = project;
  const { branch, head } = repo;
  const commit: CommandLine = `git add ${wasClean ? '-A' : '<the files above>'} && ${FIRST_COMMIT}`;
  if (!head || !branch) return [commit];
  // A workspace starts from the default branch, so it has no docs and no guide until they are merged there.
  const finishing: Next[] = (await hasRemote(repo, trunk.remote)) ? ['kernel workspace finish --run'] : [];
  return [isProtected(project, branch) ? `git switch -c add-kernel && ${commit}` : commit, ...finishing];
}

async function nextSteps(project: Project, wasClean: boolean): Promise<Next[]> {
  const home = project.docsHome;
  return [
    ...(home?.shape === 'satellite' ? await satelliteSteps(project, home) : await embeddedSteps(project, wasClean)),
    'answer the open questions in the docs, then: kernel docs lint',
  ];
}

export default defineCommand({
  options: (parser) =>
    parser
      .option('docs', oneValue("A repository for the docs of all the project's repositories"))
      .option('repo', oneValue("This repository's name in the docs repository (default: its folder)"))
      .option('name', oneValue("The project's name"))
      .option('language', { choices: DOCS_LANGUAGES, describe: 'The language of the docs' })
      .option('owner', oneValue('Who answers for the docs'))
      .option('global', GLOBAL_OPTION)
      .option('codex-sandbox', {
        type: 'boolean',
        describe: "Let the task cycle's commands run outside Codex's sandbox",
      })
      .option('dry-run', { type: 'boolean', default: false, describe: 'Show what would be done' })
      .option('non-interactive', { type: 'boolean', describe: 'Ask nothing, and take the proposals' }),
  async run({ docs, repo: repoName, name, language, owner, dryRun, nonInteractive, global, codexSandbox }) {
    const heading = `${dryRun ? 'Would write' : 'Wrote'} for the agents' clients:`;
    if (global && !locateRepo(process.cwd())) {
      const clients = await syncGlobalFiles(dryRun);
      const lines = clientLines(clients, heading);
      return {
        json: { dryRun, clients },
        lines: lines.length > 0 ? lines : ['Your settings are up to date.'],
      };
    }
    const repo = await repoHere();
    const isInteractive = !nonInteractive && canAsk() && !isAgent();
    const setUp = await plan(repo, { docs, repo: repoName, name, language, owner, dryRun, isInteractive });
    codexSandbox ??= isInteractive && (await askForCodexSandbox(repo));
    const preview = [
      ...(await previewClientFiles(repo, setUp, codexSandbox)),
      ...(global ? await syncGlobalFiles(true) : []),
    ];
    const { shape, home, facts: detected, config, proposed } = setUp;
    const shown = (path: string) => withSlashes(relative(repo.root, path));
    const created = [...setUp.docs.map(({ path }) => path), ...setUp.others.filter((path) => !existsSync(path))].map(
      shown,
    );
    const json = { dryRun, shape, docs: home, detected, config, proposed, created };
    if (dryRun) {
      const lines = [
        ...planLines(setUp, 'Would add'),
        ...listUnder('Would create:', created),
        ...listUnder('Would add to, keeping your text:', setUp.others.filter((path) => existsSync(path)).map(shown)),
        ...clientLines(preview, heading),
        'Would install the hooks. Nothing was changed.',
      ];
      return { json: { ...json, clients: preview }, lines };
    }

    const wasClean = (await uncommittedPaths(repo)).length === 0;
    const turnedOff = await setUp.apply();
    for (const { path, text } of setUp.docs) writeAtomic(path, text);
    const project = await loadProject(repo);
    const { changed } = await generateDocs(project);
    const clients = await syncProjectClients(project, { codexSandbox });
    if (global) clients.push(...(await syncGlobalFiles(false)));
    const next = await nextSteps(project, wasClean);
    const lines: Line[] = [
      ...planLines(setUp, 'Added'),
      ...turnedOffLines(turnedOff),
      `Wrote ${plural(setUp.docs.length, 'doc')} in ${shown(home) || '.'}, and generated ${plural(changed.length, 'file')}.`,
      ...clientLines(clients, heading),
      ...(clients.some(({ path }) => path.startsWith('.codex/')) ? sandboxOfferLines(repo) : []),
      [toned('green', 'The hooks are installed'), '.'],
      ...(project.notice ? [project.notice] : []),
    ];
    return {
      json: { ...json, generated: changed, clients, turnedOff: turnedOff.map((check) => check.name) },
      lines,
      next,
    };
  },
});

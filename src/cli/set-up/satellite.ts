import { existsSync, mkdirSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import * as v from 'valibot';
import { Failure } from '../../base/failure.ts';
import { followLinks } from '../../base/follow-links.ts';
import { isInside, withSlashes } from '../../base/paths.ts';
import { detectFacts, missingStandard, type RepoFacts } from '../../docs/docs.ts';
import { porcelain } from '../../git/porcelain.ts';
import type { Trunk } from '../../git/remotes.ts';
import { mainRoot, openRepo, type Repo } from '../../git/repo.ts';
import { proposeConfig, turnOffRedChecks } from '../../hooks/install/first-config.ts';
import { installHooks } from '../../hooks/install/install.ts';
import { surveyHooks } from '../../hooks/install/layout.ts';
import { linkedRepoPath, markedNameOnDisk, readDocsLink } from '../../project/docs-link.ts';
import { CONFIG_FILE } from '../../project/parse-config.ts';
import { adoptPolicy, parsePolicy } from '../../project/policy.ts';
import { locatePolicy, pinnedTrunk } from '../../project/project.ts';
import { isOnNetwork, isSameRemote, remoteOf } from '../../project/remote-url.ts';
import type { Config } from '../../project/schema.ts';
import { repoNameSchema } from '../../project/schema-docs.ts';
import { describeProject, type InitRequest, languageOfCommits, proposeKeys } from './answers.ts';
import { linkAndHook } from './link.ts';
import {
  agentFilesIn,
  editConfigIn,
  keysLacking,
  readConfigIn,
  refuseOutdated,
  type SetUp,
  withKeys,
} from './set-up.ts';

const OTHER_NAME = 'kernel init --docs <path> --repo <another name>';

async function surveyDocs(repo: Repo, typed: string) {
  const folder = followLinks(resolve(typed));
  const docs = existsSync(join(folder, '.git')) ? await openRepo(folder) : undefined;
  const config = readConfigIn(folder) ?? {};
  const isOwn = docs?.commonDir === repo.commonDir;
  if (
    (!isOwn && isInside(folder, repo.root)) ||
    config.docs ||
    (docs && readDocsLink(docs)) ||
    (isOwn && !config.repos)
  ) {
    const cause = `${folder} is a code repository, or part of one; --docs names a repository of its own.`;
    throw new Failure('usage', cause, 'kernel init --docs ../docs', ['For docs in this repository, leave --docs out.']);
  }
  const located = docs && (await locatePolicy(docs));
  refuseOutdated(folder, located?.fetchedBlob !== undefined);
  const url = docs && located && (await remoteOf(docs, located.trunk));
  return { folder, docs, config, isOwn, docsUrl: url && isOnNetwork(url) ? url : undefined };
}

type Survey = Awaited<ReturnType<typeof surveyDocs>>;

function chooseName(repo: Repo, { folder, docs, config }: Survey, url: string | undefined, asked: string | undefined) {
  const root = mainRoot(repo);
  const entries = Object.entries(config.repos ?? {}).map(([name, entry]) => {
    const path = (docs && linkedRepoPath(docs, name)) ?? resolve(folder, entry.path ?? `../${name}`);
    return { name, isThis: path === root || isSameRemote(entry.url, url), isCloned: existsSync(path) };
  });
  const known = readDocsLink(repo)?.name ?? markedNameOnDisk(repo) ?? entries.find(({ isThis }) => isThis)?.name;
  const name =
    asked ??
    known ??
    basename(root)
      .replace(/[^\w.-]+/g, '-')
      .replace(/^\W+/, '');
  const [issue] = v.safeParse(repoNameSchema, name).issues ?? [];
  if (issue) throw new Failure('usage', `"${name}" ${issue.message}.`, OTHER_NAME);
  if (name !== known && entries.some((entry) => entry.name === name && entry.isCloned && !entry.isThis)) {
    throw new Failure('usage', `The project has another repository named ${name}.`, OTHER_NAME);
  }
  return name;
}

/** A repository's own kernel.json moves into its entry; without one, its files suggest the keys that have no default. */
async function proposeEntry(repo: Repo, trunk: Trunk, survey: Survey, facts: RepoFacts, request: InitRequest) {
  const carried = readConfigIn(repo.root);
  const {
    docs: _docs,
    name: _name,
    docsLanguage: _language,
    $schema: _schema,
    ...own
  } = carried ?? keysLacking(survey.config, await proposeConfig(repo, trunk, await surveyHooks(repo)));
  const { taken, proposed } = await proposeKeys(request, facts, { ...survey.config, ...own }, !carried);
  const path = withSlashes(relative(survey.docs ? mainRoot(survey.docs) : survey.folder, mainRoot(repo)));
  return {
    entry: { url: await remoteOf(repo, trunk), path, ...own, ...taken },
    proposed,
    isTried: carried !== undefined,
  };
}

/** Until the policy is published there is nobody to loosen it for, and a new entry changes no other repository's. */
async function adoptEntry(docs: Repo, name: string, entry: object): Promise<void> {
  const { inForce, fetchedBlob } = await locatePolicy(docs);
  const { repos } = parsePolicy(inForce);
  if (inForce && !fetchedBlob && repos && !Object.hasOwn(repos, name)) {
    adoptPolicy(docs, withKeys(inForce.text, { [name]: entry }, ['repos']), undefined);
  }
}

async function createRepo(folder: string): Promise<Repo> {
  mkdirSync(folder, { recursive: true });
  await porcelain({ root: folder }, ['init', '--initial-branch=main']);
  return openRepo(folder);
}

/** In the docs repository itself, this gives each repository that kernel.json lists its folder. */
export async function planSatellite(repo: Repo, typed: string, request: InitRequest): Promise<SetUp> {
  const survey = await surveyDocs(repo, typed);
  const { folder, config: existing, isOwn } = survey;
  const { trunk } = await pinnedTrunk(repo);
  const name = isOwn ? undefined : chooseName(repo, survey, await remoteOf(repo, trunk), request.repo);
  const facts = isOwn ? undefined : await detectFacts(repo);
  const isNew = name !== undefined && facts && !Object.hasOwn(existing.repos ?? {}, name);
  const added = isNew ? await proposeEntry(repo, trunk, survey, facts, request) : undefined;

  const projectName = basename(folder).replace(/[-_.]?(?:project-)?docs?$/i, '') || facts?.name;
  const detected = { name: projectName, docsLanguage: languageOfCommits({ ...existing, ...added?.entry }) };
  const { settings, owner } = await describeProject(request, existing, detected);
  const keys = keysLacking(existing, { ...settings, docsUrl: survey.docsUrl });
  const config: Config = name && added ? { ...keys, repos: { [name]: added.entry } } : keys;
  const names = new Set([...Object.keys(existing.repos ?? {}), ...(name ? [name] : [])]);
  const repos = [...names].map((one) => ({ name: one, facts: one === name ? facts : undefined }));
  return {
    shape: 'satellite',
    home: folder,
    facts,
    config,
    proposed: added?.proposed ?? {},
    docs: await missingStandard({
      path: folder,
      config: { ...existing, ...keys },
      owner,
      repos: isOwn ? repos : repos.filter((one) => one.facts),
    }),
    others: [...new Set([join(folder, CONFIG_FILE), ...agentFilesIn(folder), ...agentFilesIn(repo.root)])],
    async apply() {
      const turnedOff = added && !added.isTried ? await turnOffRedChecks(repo, trunk, added.entry) : [];
      const docs = survey.docs ?? (await createRepo(folder));
      editConfigIn(folder, (text) => withKeys(withKeys(text, keys), config.repos ?? {}, ['repos']));
      await installHooks(docs);
      if (name && added) await adoptEntry(docs, name, added.entry);
      if (name) await linkAndHook(repo, docs, name);
      return turnedOff;
    },
  };
}

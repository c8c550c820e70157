import { existsSync, mkdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import * as v from 'valibot';
import { Failure } from '../../base/failure.ts';
import { followLinks } from '../../base/follow-links.ts';
import { isCheckout, isInside } from '../../base/paths.ts';
import { detectFacts, missingStandard } from '../../docs/docs.ts';
import { porcelain } from '../../git/porcelain.ts';
import { mainRoot, openRepo, type Repo } from '../../git/repo.ts';
import { turnOffRedChecks } from '../../hooks/install/first-config.ts';
import { installHooks } from '../../hooks/install/install.ts';
import { linkedRepoPath, markedNameOnDisk, readDocsLink } from '../../project/docs-link.ts';
import { CONFIG_FILE } from '../../project/parse-config.ts';
import { adoptPolicy, type Policy, parsePolicy } from '../../project/policy.ts';
import { locatePolicy, pinnedTrunk } from '../../project/project.ts';
import { isOnNetwork, isSameRemote, remoteOf } from '../../project/remote-url.ts';
import type { Config } from '../../project/schema.ts';
import { repoNameSchema } from '../../project/schema-docs.ts';
import { describeProject, type InitRequest, languageOfCommits } from './answers.ts';
import { proposeEntry } from './entry.ts';
import { confirmLink, linkAndHook } from './link.ts';
import {
  agentFilesIn,
  editedConfig,
  keysLacking,
  readConfigIn,
  refuseOutdated,
  type SetUp,
  withKeys,
  writeConfigIn,
} from './set-up.ts';

const OTHER_NAME = 'kernel init --docs <path> --repo <another name>';

async function surveyDocs(repo: Repo, typed: string) {
  const folder = followLinks(resolve(typed));
  const docs = isCheckout(folder) ? await openRepo(folder) : undefined;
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
  const docsUrl = url && isOnNetwork(url) ? url : undefined;
  return { folder, root: docs ? mainRoot(docs) : folder, docs, located, config, isOwn, docsUrl };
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

/** Until the policy is published there is nobody to loosen it for, and a new entry changes no other repository's. */
function adoptedWith({ located }: Survey, entries: Config['repos'] = {}): Policy | undefined {
  if (!located?.installation || !located.inForce || located.fetchedBlob) return undefined;
  const { inForce } = located;
  const { repos } = parsePolicy(inForce);
  return repos && { ...inForce, text: withKeys(inForce.text, keysLacking(repos, entries), ['repos']) };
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
  // The first repository sets the language of the docs repository's commits.
  const language = existing.repos ? undefined : added?.entry.commits?.language;
  const commits = language === undefined ? undefined : { language };
  const keys = keysLacking(existing, { ...settings, docsUrl: survey.docsUrl, commits });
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
      const text = editedConfig(folder, (before) => withKeys(withKeys(before, keys), config.repos ?? {}, ['repos']));
      const adopted = added && adoptedWith(survey, config.repos);
      const { installation, fetchedBlob, inForce } = survey.located ?? {};
      const policy = adopted ?? ((installation ?? fetchedBlob) ? inForce : { text, origin: folder });
      if (name) await confirmLink(repo, survey.root, name, policy);

      const docs = survey.docs ?? (await createRepo(folder));
      writeConfigIn(folder, text);
      await installHooks(docs);
      if (adopted) adoptPolicy(docs, adopted.text, undefined);
      if (name) await linkAndHook(repo, docs, name);
      return turnedOff;
    },
  };
}

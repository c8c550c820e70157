import { relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { withSlashes } from '../../base/paths.ts';
import type { RepoFacts } from '../../docs/docs.ts';
import { readCommits } from '../../git/history.ts';
import type { Trunk } from '../../git/remotes.ts';
import { mainRoot, type Repo } from '../../git/repo.ts';
import { proposeConfig } from '../../hooks/install/first-config.ts';
import { surveyHooks } from '../../hooks/install/layout.ts';
import { remoteOf } from '../../project/remote-url.ts';
import type { Config } from '../../project/schema.ts';
import { type InitRequest, proposeKeys } from './answers.ts';
import { keysLacking, readConfigIn } from './set-up.ts';

/** Fewer commits than this tell nothing about a team's language. */
const TELLING_HISTORY = 3;

/** What a repository's files suggest and the defaults lack. One with a history keeps the language of that. */
async function detectedKeys(repo: Repo, trunk: Trunk, defaults: Config): Promise<Config> {
  const { commits: found, ...detected } = await proposeConfig(repo, trunk, await surveyHooks(repo));
  const history = repo.head ? await readCommits(repo, [repo.head], TELLING_HISTORY) : [];
  const commits = { ...found, ...defaults.commits };
  if (history.length === TELLING_HISTORY && found?.language) commits.language = found.language;
  return { ...(!isDeepStrictEqual(commits, defaults.commits) && { commits }), ...keysLacking(defaults, detected) };
}

/** A code repository's entry in `repos`: its own kernel.json, or else what is detected. */
export async function proposeEntry(
  repo: Repo,
  trunk: Trunk,
  { root, config: defaults }: { root: string; config: Config },
  facts: RepoFacts,
  request: InitRequest,
) {
  const carried = readConfigIn(repo.root);
  const keys = carried ?? (await detectedKeys(repo, trunk, defaults));
  const { docs: _docs, name: _name, docsLanguage: _language, $schema: _schema, ...own } = keys;
  const { taken, proposed } = await proposeKeys(request, facts, { ...defaults, ...own }, !carried);
  const path = withSlashes(relative(root, mainRoot(repo)));
  return {
    entry: { url: await remoteOf(repo, trunk), path, ...own, ...taken },
    proposed,
    isTried: carried !== undefined,
  };
}

import { join } from 'node:path';
import { detectFacts, missingStandard } from '../../docs/docs.ts';
import type { Repo } from '../../git/repo.ts';
import { proposeConfig, writeFirstConfig } from '../../hooks/install/first-config.ts';
import { installHooks } from '../../hooks/install/install.ts';
import { surveyHooks } from '../../hooks/install/layout.ts';
import { CONFIG_FILE } from '../../project/parse-config.ts';
import { locatePolicy } from '../../project/project.ts';
import { describeProject, type InitRequest, languageOfCommits, proposeKeys } from './answers.ts';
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

const USUAL_FOLDER = 'project-docs';

export async function planEmbedded(repo: Repo, request: InitRequest): Promise<SetUp> {
  const [{ trunk, fetchedBlob }, facts] = await Promise.all([locatePolicy(repo), detectFacts(repo)]);
  refuseOutdated(repo.root, fetchedBlob !== undefined);
  const existing = readConfigIn(repo.root);
  const start = existing ?? (await proposeConfig(repo, trunk, await surveyHooks(repo)));
  const detected = { name: facts.name, docsLanguage: languageOfCommits(start) };
  const { settings, owner } = await describeProject(request, start, detected);
  const { taken, proposed } = await proposeKeys(request, facts, start, !existing);
  const folder = start.docs ?? USUAL_FOLDER;
  const whole = { ...settings, docs: folder, ...start, ...taken };
  const config = keysLacking(existing ?? {}, whole);
  const home = join(repo.root, folder);
  return {
    shape: 'embedded',
    home,
    facts,
    config,
    proposed,
    docs: await missingStandard({ path: home, config: whole, owner, repos: [{ name: undefined, facts }] }),
    others: [join(repo.root, CONFIG_FILE), ...agentFilesIn(repo.root)],
    async apply() {
      const text = existing && editedConfig(repo.root, (before) => withKeys(before, config));
      if (text) writeConfigIn(repo.root, text);
      const turnedOff = existing ? [] : await writeFirstConfig(repo, trunk, whole);
      await installHooks(repo);
      return turnedOff;
    },
  };
}

import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { markdownCode, markdownText } from '../../base/markdown.ts';
import { unlessMissing } from '../../base/text.ts';
import type { Config } from '../../project/schema.ts';
import { formatFrontmatter, parseFrontmatter } from '../files/frontmatter.ts';
import { DEPLOYMENT, folderOf, OPEN_QUESTION, PROJECT_DOCS, REPO_DOCS } from '../files/layout.ts';
import { type Wording, wordingOf } from '../files/wording.ts';
import type { RepoFacts } from './detect.ts';

interface StandardRequest {
  /** The docs home's folder. */
  path: string;
  config: Config;
  owner: string | undefined;
  /** `name` is undefined where the docs are embedded, and `facts` where the code is not on this machine. */
  repos: { name: string | undefined; facts: RepoFacts | undefined }[];
}

function knownOf(facts: RepoFacts | undefined, { say }: Wording) {
  const modules = facts?.moduleFolders.map((folder) => `- ${markdownCode(folder)}`).join('\n');
  return {
    stack: facts?.stack.join(', ') || OPEN_QUESTION,
    tests: facts?.testFolders.map(markdownCode).join(', ') || OPEN_QUESTION,
    serve: facts?.serve ? markdownCode(facts.serve) : OPEN_QUESTION,
    modules: facts ? modules || say('noModules') : OPEN_QUESTION,
  };
}

/** The docs of the standard that a home lacks, by absolute path. A file that is there is never among them. */
export async function missingStandard({ path: home, config, owner, repos }: StandardRequest) {
  const wording = wordingOf(config);
  const name = markdownText(config.name ?? wording.say('thisProject'));
  const wanted = [
    ...PROJECT_DOCS.map((template) => ({ template, folder: '', facts: undefined })),
    ...repos.flatMap(({ name, facts }) => REPO_DOCS.map((template) => ({ template, folder: folderOf(name), facts }))),
  ];
  return wanted.flatMap(({ template, folder, facts }) => {
    const path = join(home, folder, template);
    if (unlessMissing(() => lstatSync(path))) return [];
    const { fields, body } = parseFrontmatter(
      wording.template(`standard/${template}`, { name, ...knownOf(facts, wording) }),
    );
    // Narrow on purpose: each covered file that changes costs somebody an edit or a trailer.
    const covers = template === DEPLOYMENT ? (facts?.deploymentFiles.map((file) => `/${file}`) ?? []) : [];
    const { status, read_policy } = fields;
    return [{ path, text: formatFrontmatter({ status, owner: owner ?? OPEN_QUESTION, read_policy, covers }, body) }];
  });
}

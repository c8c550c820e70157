import { listSome } from '../../base/text.ts';
import type { RepoFacts } from '../../docs/docs.ts';
import type { Config } from '../../project/schema.ts';
import type { DocsLanguage } from '../../project/schema-docs.ts';
import { askChoice, askText, askYesNo } from '../../terminal/prompts.ts';

export interface InitRequest {
  docs: string | undefined;
  name: string | undefined;
  repo: string | undefined;
  language: DocsLanguage | undefined;
  owner: string | undefined;
  dryRun: boolean;
  isInteractive: boolean;
}

const LANGUAGES = { en: 'English', es: 'Español' };

/** Where the docs go: undefined for this repository. */
export async function askForDocsRepo(): Promise<string | undefined> {
  const shapes = { embedded: 'In this repository', satellite: "In one repository for all of the project's code" };
  if ((await askChoice('Where do the docs live?', shapes, 'embedded')) === 'embedded') return undefined;
  return askText('The folder of the docs repository', '../docs');
}

/** The keys that describe the project, where `existing` lacks them, and the owner of new docs. */
export async function describeProject(
  request: InitRequest,
  existing: Config,
  detected: Pick<Config, 'name' | 'docsLanguage'>,
) {
  const asks = request.isInteractive && (existing.docs ?? existing.repos) === undefined;
  let { name, language, owner } = request;
  if (asks && !existing.name) name ??= await askText("The project's name", detected.name);
  if (asks && !existing.docsLanguage) {
    language ??= await askChoice('The language of the docs', LANGUAGES, detected.docsLanguage ?? 'en');
  }
  if (asks) owner ??= await askText('Who answers for the docs? Leave it empty to decide later');
  const settings: Config = {
    name: existing.name ?? (name?.trim() || detected.name),
    docsLanguage: existing.docsLanguage ?? language ?? detected.docsLanguage ?? 'en',
  };
  return { settings, owner: owner?.trim() || undefined };
}

/**
 * The gating keys that a repository's files suggest and `existing` lacks. Without a terminal, a new policy takes
 * them, and one that the project has already is only told of them.
 */
export async function proposeKeys({ isInteractive }: InitRequest, facts: RepoFacts, existing: Config, isNew: boolean) {
  const { modules, sensitive, isWebApp, serve } = facts;
  const offers: [keyof Config, unknown, string][] = [
    ['modules', modules.length > 0 && modules, `Require a plan for a change to several of ${modules.join(', ')}?`],
    ['classes', sensitive.length > 0 && { sensitive }, `Require a plan for a change in ${listSome(sensitive, 5)}?`],
    ['visual', isWebApp && serve && { serve, routes: ['/'] }, 'Require screenshots for a change to the interface?'],
    ['review', isWebApp, 'Require a review before a change is sealed?'],
  ];
  const taken: Config = {};
  const proposed: Config = {};
  for (const [key, value, question] of offers) {
    if (!value || existing[key] !== undefined) continue;
    if (isInteractive ? await askYesNo(question) : isNew) Object.assign(taken, { [key]: value });
    else if (!isInteractive) Object.assign(proposed, { [key]: value });
  }
  return { taken, proposed };
}

export function languageOfCommits({ commits }: Config): DocsLanguage | undefined {
  return commits?.language === 'es' ? 'es' : undefined;
}

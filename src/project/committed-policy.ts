import { Failure } from '../base/failure.ts';
import { suggestion } from '../base/suggest.ts';
import { decode } from '../base/text.ts';
import { readObjects } from '../git/objects.ts';
import { detectTrunk, trunkTip } from '../git/remotes.ts';
import { openRepo, type Repo } from '../git/repo.ts';
import { configFor, docsHomeOf } from './docs-home.ts';
import { AGENTS_FILE, markedName, openLinkedDocs, readDocsLink } from './docs-link.ts';
import { CONFIG_FILE } from './parse-config.ts';
import { configAt } from './policy.ts';
import type { Project } from './project.ts';
import { isSameRemote, remoteOf } from './remote-url.ts';

type Judge = Pick<Project, 'config' | 'docsHome'>;
/** A commit, with the name that the user gave it. */
type Named = { oid: string; name: string };

export interface DocsRequest {
  /** A checkout of the docs repository. */
  docs?: string | undefined;
  /** This repository's key in `repos`. */
  repo?: string | undefined;
}

const WITH_DOCS = 'kernel verify --base <REV> --docs <a checkout of the docs repository>';

async function fromDocs(repo: Repo, docs: Repo, names: (string | undefined)[], lastResort?: string): Promise<Judge> {
  const trunk = await detectTrunk(docs);
  const tip = (await trunkTip(docs, trunk)) ?? docs.head;
  const whole = tip ? await configAt(docs, tip, `${trunk.branch} of the docs repository`) : undefined;
  if (!whole?.repos || docs.commonDir === repo.commonDir) {
    const cause = `${docs.root} is no docs repository: its ${trunk.branch} has no ${CONFIG_FILE} with "repos".`;
    throw new Failure('usage', cause, `commit and push that file, then: ${WITH_DOCS}`);
  }
  const url = await remoteOf(repo, await detectTrunk(repo));
  const byUrl = Object.entries(whole.repos).find(([, entry]) => isSameRemote(entry.url, url))?.[0];
  const name = [...names, byUrl, lastResort].find((one) => one !== undefined);
  if (name === undefined || !Object.hasOwn(whole.repos, name)) {
    const cause = `The docs repository does not list ${name ?? 'this repository'}.`;
    throw new Failure('usage', cause + suggestion(name ?? '', Object.keys(whole.repos)), `${WITH_DOCS} --repo <name>`);
  }
  return { config: configFor(whole, name), docsHome: docsHomeOf(docs, trunk, whole, name) };
}

/** The policy for a range, from commits alone. The base has the say, so a change cannot choose its own judge. */
export async function committedPolicy(repo: Repo, base: Named, head: Named, request: DocsRequest): Promise<Judge> {
  const guides = await readObjects(repo, [`${base.oid}:${AGENTS_FILE}`, `${head.oid}:${AGENTS_FILE}`]);
  const [atBase, atHead] = guides.map((blob) => markedName(blob && decode(blob.content)));
  const link = readDocsLink(repo);
  const docs = request.docs === undefined ? link && (await openLinkedDocs(repo, link)) : await openRepo(request.docs);
  if (docs) return fromDocs(repo, docs, [request.repo, atBase, link?.name], atHead);

  const own = (await configAt(repo, base.oid, base.name)) ?? (await configAt(repo, head.oid, head.name));
  if (atBase ?? (own ? undefined : atHead)) {
    throw new Failure('usage', "This project's policy is in its docs repository.", WITH_DOCS);
  }
  return {
    config: configFor(own ?? {}, undefined),
    docsHome: docsHomeOf(repo, await detectTrunk(repo), own ?? {}, undefined),
  };
}

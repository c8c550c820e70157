import { globsIn } from '../../project/repo-globs.ts';
import type { DocFacts } from './doc.ts';
import type { Shape } from './layout.ts';

/** The code repository whose folder holds a doc. */
export function ownerOf(path: string, { repos }: Shape): string | undefined {
  return repos.find(({ name }) => path.startsWith(`${name}/`))?.name;
}

/** The globs of a doc that are about one code repository. In a repository's folder, that one need not be named. */
export function globsFor(globs: readonly string[], docPath: string, home: Shape, repo: string | undefined) {
  return globsIn(home, globs, repo, ownerOf(docPath, home));
}

/** The globs by which a doc is tied to one repository's code today. */
export function coversIn(doc: DocFacts, home: Shape, repo: string | undefined) {
  return doc.isCurrent ? globsFor(doc.covers, doc.path, home, repo) : [];
}

import { PathIndex } from '../../base/path-index.ts';
import { listSome } from '../../base/text.ts';
import type { DocsHome } from '../../project/docs-home.ts';
import { type FilesByRepo, isDeadGlob } from '../../project/repo-globs.ts';
import { ownerOf } from '../files/covers.ts';
import type { Doc } from '../files/doc.ts';
import { INDEX, isTemplate, OPEN_QUESTION, standardPaths } from '../files/layout.ts';
import { readMarkup } from '../files/markup.ts';
import type { Snapshot } from '../files/snapshot.ts';
import { brokenLinks, resolveLink } from './links.ts';

export interface DocsFinding {
  rule: 'structure' | 'frontmatter' | 'link' | 'placeholder' | 'covers' | 'stale';
  /** From the root of the repository that holds the docs. */
  path: string;
  line?: number;
  message: string;
  /** Where a broken link leads. */
  target?: string;
}

export interface OpenQuestion {
  path: string;
  line: number;
  message: string;
}

export function missingDocs(home: DocsHome, isMissing: (path: string) => boolean): DocsFinding[] {
  const message = 'This doc of the standard is missing; kernel init writes it.';
  return standardPaths(home)
    .map((path) => home.prefix + path)
    .filter(isMissing)
    .map((path) => ({ rule: 'structure', path, message }));
}

function frontmatterFindings(home: DocsHome, docs: readonly Doc[]): DocsFinding[] {
  const standard = new Set(standardPaths(home));
  const absent = { line: 1, message: 'A doc of the standard needs frontmatter, with its status and read_policy.' };
  return docs.flatMap(({ path, faults, isPresent }) =>
    (faults.length === 0 && !isPresent && path !== INDEX && standard.has(path) ? [absent] : faults).map(
      (fault): DocsFinding => ({ rule: 'frontmatter', path: home.prefix + path, ...fault }),
    ),
  );
}

/** One question for each key, since a new project leaves the same one open in every doc. */
function openKeyQuestions({ prefix }: DocsHome, docs: readonly Doc[]): OpenQuestion[] {
  return [...new Set(docs.flatMap(({ openKeys }) => openKeys))].map((key) => {
    const paths = docs.filter(({ openKeys }) => openKeys.includes(key)).map(({ path }) => prefix + path);
    return { path: paths[0] ?? '', line: 1, message: `${OPEN_QUESTION}: "${key}" is open in ${listSome(paths, 1)}.` };
  });
}

/** Judges docs by their own text and the files beside them: frontmatter, links and placeholders. */
export async function inspectDocs(home: DocsHome, snapshot: Snapshot, docs: readonly Doc[]) {
  const parsed = docs
    .filter((doc) => !doc.isRecorded && !isTemplate(doc.path))
    .map(({ path, body, offset }) => ({ path: home.prefix + path, offset, markup: readMarkup(body) }));
  const links = parsed.flatMap(({ path, offset, markup }) =>
    markup.links.flatMap(({ text, line }) => resolveLink(path, offset + line, text)),
  );
  const known = new Map(parsed.map(({ path, markup }) => [path, markup]));
  const broken = await brokenLinks(links, snapshot, new PathIndex(snapshot.paths), known);
  const findings: DocsFinding[] = [
    ...frontmatterFindings(home, docs),
    ...broken.map(({ path, line, message, target }): DocsFinding => ({ rule: 'link', path, line, message, target })),
    ...parsed.flatMap(({ path, offset, markup }) =>
      markup.placeholders.map(({ text, line }): DocsFinding => {
        const message = `The placeholder ${text} is not filled in; if it is meant, put it in backticks.`;
        return { rule: 'placeholder', path, line: offset + line, message };
      }),
    ),
  ];
  const questions = parsed.flatMap(({ path, offset, markup }) =>
    markup.questions.map(({ text, line }): OpenQuestion => ({ path, line: offset + line, message: text })),
  );
  return { findings, questions: [...openKeyQuestions(home, docs), ...questions] };
}

export function deadCovers(home: DocsHome, docs: readonly Doc[], files: FilesByRepo) {
  return docs
    .filter((doc) => doc.isCurrent)
    .flatMap((doc) =>
      doc.covers
        .filter((glob) => isDeadGlob(home, glob, files, ownerOf(doc.path, home)))
        .map((glob): DocsFinding => {
          return { rule: 'covers', path: home.prefix + doc.path, message: `covers "${glob}" matches no file.` };
        }),
    );
}

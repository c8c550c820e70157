import { statSync } from 'node:fs';
import { join } from 'node:path';
import { PathIndex } from '../base/path-index.ts';
import { listSome, plural, readText, unlessMissing } from '../base/text.ts';
import { workingFiles } from '../git/disk.ts';
import type { DocsHome } from '../project/docs-home.ts';
import type { Project } from '../project/project.ts';
import type { ContextSection } from './budget.ts';
import { readCatalogue } from './files/catalogue.ts';
import { coversIn, globsFor, ownerOf } from './files/covers.ts';
import type { DocFacts } from './files/doc.ts';
import { splitFrontmatter } from './files/frontmatter.ts';
import { HANDOFFS, isRecord, isTemplate } from './files/layout.ts';

/** A folder stands for its files, and for one that is still to be written in it. */
async function pathsMeant({ repo }: Project, path: string | undefined): Promise<string[]> {
  if (path === undefined) return [];
  const isFile = unlessMissing(() => statSync(join(repo.root, path)))?.isFile();
  return isFile ? [path] : [path, `${path}/new`, ...(await workingFiles(repo, path))];
}

function docSection(home: DocsHome, { path }: DocFacts): ContextSection {
  const { body } = splitFrontmatter(readText(join(home.path, path)) ?? '');
  // Comments that stand alone are hints for the doc's writer, and kernel's own markers.
  const text = body.replace(/^(`{3,})[\s\S]*?^\1|^<!--.*-->\n+/gm, (part, fence) => (fence ? part : ''));
  return { title: home.prefix + path, text, source: home.prefix + path };
}

function ruleSections(home: DocsHome, title: string, docs: readonly DocFacts[]): ContextSection[] {
  return docs.flatMap(({ path, rules }) => {
    const source = home.prefix + path;
    return rules.map((rule) => ({ title, text: `- ${rule.trim().replace(/\s*\n\s*/g, ' ')} (${source})`, source }));
  });
}

/** What the docs have to say about a path from the repository's root, most important first. */
export async function docsContext(project: Project, path: string | undefined): Promise<ContextSection[]> {
  const home = project.docsHome;
  if (!home) return [];
  const meant = pathsMeant(project, path);
  const catalogue = readCatalogue(home);
  const index = new PathIndex(await meant);
  const touches = (globs: readonly string[]) => index.matching(globs).length > 0;
  // In the docs repository itself, a path in a code repository's folder asks about that repository.
  const repo = home.name ?? (path === undefined ? undefined : ownerOf(`${path}/`, home));

  const docs = catalogue.filter((doc) => doc.isCurrent && !isTemplate(doc.path));
  const isHere = (doc: DocFacts) => (ownerOf(doc.path, home) ?? repo) === repo;
  const always = docs.filter((doc) => doc.readPolicy === 'always' && isHere(doc));
  const covering = docs.filter((doc) => !always.includes(doc) && touches(coversIn(doc, home, home.name)));
  const closed = covering.filter((doc) => doc.readPolicy === 'never-default');
  const records = docs
    .filter((doc) => isRecord(doc.path))
    .reverse()
    .sort((one, other) => (other.date ?? '').localeCompare(one.date ?? ''));
  const scopeOf = (doc: DocFacts) => globsFor(doc.scope, doc.path, home, home.name);
  const isGeneral = (doc: DocFacts) => doc.scope.length === 0 || scopeOf(doc).join() === '**';
  const scoped = records.filter((doc) => !isGeneral(doc) && scopeOf(doc).length > 0);
  const handoff = records.find(
    (doc) => doc.path.startsWith(HANDOFFS) && doc.branch === project.repo.branch && doc.repo === home.name,
  );

  const named = (some: readonly DocFacts[]) => listSome(some.map((doc) => home.prefix + doc.path));
  const faulty = catalogue.filter((doc) => doc.faults.length > 0);
  const notes = [
    home.shape === 'satellite' && `The docs named here are in ${home.path}.`,
    path === undefined && scoped.length > 0 && `For ${plural(scoped.length, 'scoped rule')}, run: kernel context PATH`,
    closed.length > 0 && `These cover the path too, and are not read by default: ${named(closed)}.`,
    faulty.length > 0 && `The frontmatter of ${named(faulty)} has a fault; see: kernel docs lint`,
  ];
  return [
    ...notes.flatMap((text) => (text ? { title: 'Docs', text, source: 'kernel docs lint', isRequired: true } : [])),
    ...ruleSections(
      home,
      'Prevention rules for this path',
      scoped.filter((doc) => touches(scopeOf(doc))),
    ),
    ...always.map((doc) => docSection(home, doc)),
    ...ruleSections(home, 'Rules learnt in this project', records.filter(isGeneral)),
    ...[...covering.filter((doc) => !closed.includes(doc)), ...(handoff ? [handoff] : [])].map((doc) =>
      docSection(home, doc),
    ),
  ];
}

import { posix } from 'node:path';
import { markdownCode, markdownText } from '../../base/markdown.ts';
import { classifier } from '../../gate/classify.ts';
import { moduleFinder } from '../../gate/route.ts';
import type { Config } from '../../project/schema.ts';
import type { Doc } from '../files/doc.ts';
import { INDEX, isRecord } from '../files/layout.ts';
import type { Wording } from '../files/wording.ts';

const MOST_FOLDERS = 200;

const byPath = (one: string, other: string) => (one < other ? -1 : 1);

function indexLine({ path, body, readPolicy, isCurrent }: Doc, { say }: Wording): string {
  const heading = /^#[ \t]+(.+)/m.exec(body)?.[1]?.replace(/[`*]|:? *\{\{.*\}\}/g, '');
  const href = encodeURI(path).replace(/[()#?]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  const title = markdownText(heading?.trim() || posix.basename(path));
  return `- [${title}](${href}): ${isCurrent ? readPolicy : say('retired')}`;
}

export function docsIndex(docs: readonly Doc[], wording: Wording): string {
  const folders = new Map<string, string[]>();
  for (const doc of docs.toSorted((one, other) => byPath(one.path, other.path))) {
    if (doc.path === INDEX || isRecord(doc.path)) continue;
    const [folder, line] = [doc.path.includes('/') ? `${doc.path.split('/')[0]}/` : './', indexLine(doc, wording)];
    if (!folders.get(folder)?.push(line)) folders.set(folder, [line]);
  }
  return [...folders].map(([folder, lines]) => `## ${markdownText(folder)}\n\n${lines.join('\n')}`).join('\n\n');
}

/** Two levels of folders and every module. Files and counts are left out, so that ordinary work causes no drift. */
export function repoMap(files: readonly string[], config: Config, { say }: Wording): string {
  const [classOf, moduleOf] = [classifier(config), moduleFinder(config)];
  const folders = new Set<string>();
  for (const path of files) {
    const parts = path.split('/').slice(0, -1);
    if (parts.some((part) => part.startsWith('.') || part === 'node_modules')) continue;
    const depth = Math.min(parts.length, Math.max(2, moduleOf(path)?.split('/').length ?? 0));
    for (let level = 1; level <= depth; level++) folders.add(`${parts.slice(0, level).join('/')}/`);
  }
  const lines = [...folders].sort(byPath).map((folder) => {
    const isModule = moduleOf(`${folder}file`) === folder.slice(0, -1);
    const note = isModule ? `: ${say('module')}` : classOf(`${folder}file`)[0] === 'test' ? `: ${say('tests')}` : '';
    return `${'  '.repeat(folder.split('/').length - 2)}- ${markdownCode(folder)}${note}`;
  });
  const rest = lines.length > MOST_FOLDERS ? `\n\n${say('moreFolders', { count: lines.length - MOST_FOLDERS })}` : '';
  return lines.slice(0, MOST_FOLDERS).join('\n') + rest || say('noFolders');
}

import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { DocsHome } from '../../project/docs-home.ts';
import { writeAtomic } from '../../store/files.ts';
import { RECORD_FORMAT } from '../files/doc.ts';
import { formatFrontmatter } from '../files/frontmatter.ts';

export interface Draft {
  folder: string;
  date: string;
  /** Words for the file's name. */
  topic: string;
  fields: Record<string, unknown>;
  title: string;
  /** By heading. A section with no text is left out. */
  sections: Record<string, string | undefined>;
}

function slugOf(topic: string): string[] {
  const words = topic.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return (words.slice(0, 40).match(/[a-z0-9]+/g) ?? []).slice(0, 5);
}

/** Each record is a file of its own with a random id, so that no two writers ever meet. */
export function writeRecord(home: DocsHome, { folder, date, topic, fields, title, sections }: Draft) {
  const id = [date, ...slugOf(topic), randomBytes(4).toString('hex')].join('-');
  const parts = Object.entries(sections).flatMap(([heading, text]) =>
    text?.trim() ? [`## ${heading}`, text.trim()] : [],
  );
  const body = `\n${[`# ${title.trim().replace(/\s+/g, ' ')}`, ...parts].join('\n\n')}\n`;
  const standard = { format: RECORD_FORMAT, status: 'active', read_policy: 'never-default', date };
  writeAtomic(join(home.path, folder, `${id}.md`), formatFrontmatter({ ...standard, ...fields }, body));
  return { id, path: `${home.prefix}${folder}${id}.md` };
}

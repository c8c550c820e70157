import { decode } from '../../base/text.ts';
import type { Edit } from '../../git/file-history.ts';
import { readObjects } from '../../git/objects.ts';
import type { DocsHome } from '../../project/docs-home.ts';
import { coversIn } from '../files/covers.ts';
import { parseDoc } from '../files/doc.ts';

/** The edits to docs that covered a repository's code beforehand. Any other edit only sets a doc up. */
export async function revisionsAmong(home: DocsHome, repo: string | undefined, edits: readonly Edit[]) {
  const earlier = await readObjects(
    home.repo,
    edits.map(({ baseOid }) => baseOid),
  );
  const wasCovering = (edit: Edit, at: number) => {
    const blob = earlier[at];
    return blob && coversIn(parseDoc(edit.path.slice(home.prefix.length), decode(blob.content)), home, repo).length > 0;
  };
  return new Set(edits.filter(wasCovering));
}

import { changeAdditions, touches } from '../git/added-lines.ts';
import type { Passage } from '../git/patch.ts';
import type { Finding } from './finding.ts';
import type { Subject } from './subject.ts';

function conflictMarkers(_path: string, { line, text }: Passage): number[] {
  return text.split('\n').flatMap((content, index) => (/^(?:<{7}|>{7}) /.test(content) ? [line + index] : []));
}

export async function checkDiff({ repo, change }: Subject): Promise<Finding[]> {
  const additions = await changeAdditions(repo, change, { read: conflictMarkers });
  return additions.flatMap(({ path, added, notes }) =>
    notes.filter((line) => touches(added, line)).map((line) => ({ path, line, message: 'A conflict marker.' })),
  );
}

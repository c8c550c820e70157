import { signature } from '../../approval/person.ts';
import { Failure } from '../../base/failure.ts';
import { requireDocsHome } from '../../project/docs-home.ts';
import type { Project } from '../../project/project.ts';
import { storedGlob } from '../../project/typed-scope.ts';
import { dateFault, readingsOfDate, today } from '../files/dates.ts';
import { splitGlobs } from '../files/doc.ts';
import { MISTAKES } from '../files/layout.ts';
import { wordingOf } from '../files/wording.ts';
import { writeRecord } from './records.ts';

interface Mistake {
  what: string;
  prevention: string;
  /** Globs. Without any, the rule holds everywhere. */
  scope: readonly string[];
  cause: string | undefined;
  resolution: string | undefined;
  category: string | undefined;
  date: string | undefined;
}

const refused = (cause: string) => new Failure('usage', cause, 'kernel new mistake --help');

export async function recordMistake(project: Project, mistake: Mistake) {
  const home = requireDocsHome(project);
  const { what, prevention, category, date = today() } = mistake;
  if (!what.trim() || !prevention.trim()) throw refused('A mistake needs --what happened and a --prevention rule.');
  const fault = dateFault(date);
  if (fault) throw refused(fault);
  const scope = mistake.scope.flatMap(splitGlobs).map((glob) => storedGlob(project, glob));
  const { say } = wordingOf(project.config);
  const { by: owner } = await signature(home.repo);
  const written = writeRecord(home, {
    folder: MISTAKES,
    date: readingsOfDate(date)[0] ?? date,
    topic: what,
    fields: { owner, category: category ?? 'general', scope, prevention },
    title: what.trim().split('\n', 1)[0]?.slice(0, 100) ?? '',
    sections: { [say('what')]: what, [say('cause')]: mistake.cause, [say('resolution')]: mistake.resolution },
  });
  return { ...written, scope, prevention };
}

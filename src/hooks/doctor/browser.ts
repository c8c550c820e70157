import { asFailure } from '../../base/failure.ts';
import type { Project } from '../../project/project.ts';
import { type Diagnosis, ok, problem } from './diagnosis.ts';

export async function examineBrowser({ config }: Project): Promise<Diagnosis[]> {
  if (!config.visual) return [];
  try {
    return [ok(`screenshots are taken with ${await (await import('../../visual/visual.ts')).findBrowser()}`)];
  } catch (error) {
    const { message, next } = asFailure(error);
    return [problem(message, next)];
  }
}

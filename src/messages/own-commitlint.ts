import { createRequire } from 'node:module';
import { join } from 'node:path';
import type lint from '@commitlint/lint';
import type load from '@commitlint/load';
import { Failure } from '../base/failure.ts';
import { retryAfter } from '../base/next.ts';
import { packagePath } from '../base/package.ts';
import { lines } from '../base/text.ts';

function resolveFrom(file: string, name: string): string | undefined {
  try {
    return createRequire(file).resolve(name);
  } catch {
    return undefined;
  }
}

/** The manifest of the repository's own commitlint, which may be installed under either name, or else of kernel's. */
function findCli(root: string): string {
  const own = join(root, 'package.json');
  const wrapper = resolveFrom(own, 'commitlint/package.json');
  const cli = '@commitlint/cli/package.json';
  return resolveFrom(wrapper ?? own, cli) ?? createRequire(packagePath('package.json')).resolve(cli);
}

function unusable(error: unknown): Failure {
  const cause = error instanceof Error ? error.message : String(error);
  const isMissing = /Cannot find (?:module|package)|Failed to load plugin/.test(cause);
  const next = isMissing ? retryAfter("install the project's packages") : retryAfter('mend the commitlint config');
  return new Failure('usage', "The repository's commitlint config cannot be used.", next, lines(cause).slice(0, 5));
}

/** Loads the repository's commitlint config once, and judges messages by it as commitlint's own command does. */
export async function commitlintJudge(root: string) {
  try {
    const requireBesideCli = createRequire(findCli(root));
    const loadConfig: typeof load = requireBesideCli('@commitlint/load').default;
    const lintMessage: typeof lint = requireBesideCli('@commitlint/lint').default;
    const { rules, parserPreset, plugins, ignores, defaultIgnores } = await loadConfig({}, { cwd: root });
    if (Object.keys(rules).length === 0) {
      throw new Error('kernel.json sets commits.commitlint, but commitlint finds no config with rules.');
    }
    const options = { parserOpts: parserPreset?.parserOpts ?? {}, plugins, ignores, defaultIgnores };
    return async (text: string): Promise<string | undefined> => {
      const { errors } = await lintMessage(text, rules, options).catch((error) => Promise.reject(unusable(error)));
      const faults = errors.map(({ name, message }) => `${message} [${name}]`);
      return faults.length > 0 ? `The message breaks the commitlint config: ${faults.join('; ')}.` : undefined;
    };
  } catch (error) {
    throw unusable(error);
  }
}

import { mkdirSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import own from '../../../package.json';
import { Failure } from '../../base/failure.ts';
import { packagePath } from '../../base/package.ts';
import { runShell } from '../../base/shell.ts';
import { readText, unlessMissing } from '../../base/text.ts';
import type { Repo } from '../../git/repo.ts';
import { setJsonValue } from '../../project/edit-json.ts';
import { lintStagedCheck } from '../../project/lint-staged-check.ts';
import { dependsOn, parseManifest } from '../../project/manifest.ts';
import { CONFIG_FILE } from '../../project/parse-config.ts';
import { NO_POLICY } from '../../project/policy.ts';
import { writeAtomic } from '../../store/files.ts';

const RUNNER = '(?:(?:npx|bunx|pnpm|yarn|npm exec)(?: (?:exec|dlx|run|--no|--no-install|--yes|-y|--))* +)?';
/** After one of these a line may run in another folder, or not at all, which a check would not repeat. */
const NOT_AFTER = String.raw`(?<!^[^#\n]*\b(?:cd|pushd|if|case|exit)\b[\s\S]*)`;
const LINT_STAGED = new RegExp(String.raw`^${NOT_AFTER}${RUNNER}lint-staged((?: +[^;&|#\r\n]*)?)(?:\r?\n|$)`, 'm');
const COMMITLINT = new RegExp(
  String.raw`^${NOT_AFTER}${RUNNER}commitlint (?:--edit|-e)(?: +"?\$\{?1\}?"?)? *(?:\r?\n|$)`,
  'm',
);
const PREPARE = 'kernel install-hooks --prepare';

export function requireManifest(repo: Repo): string {
  const text = readText(join(repo.root, 'package.json'));
  if (text !== undefined) return text;
  throw new Failure(
    'usage',
    'husky shares hooks through package.json, and this repository has none.',
    'kernel install-hooks',
  );
}

/** A copy of this very kernel, kept in the repository: pinned, and installable without a registry. */
async function packKernel(repo: Repo, folder: string): Promise<string> {
  const { exitCode } = await runShell({
    command: 'npm pack --silent --ignore-scripts --pack-destination "$1" >/dev/null',
    args: [join(repo.root, folder)],
    cwd: packagePath(),
    env: process.env,
    output: process.stderr.fd,
  });
  if (exitCode === 0) return posix.join(folder, `${own.name}-${own.version}.tgz`);
  throw new Failure(
    'environment',
    'npm could not pack kernel.',
    'kernel install-hooks --husky --package <what npm should install>',
  );
}

/**
 * Writes the tracked files through which `npm install` sets kernel up for everybody, and moves the lint-staged and
 * commitlint lines into kernel.json. Returns the paths that it changed.
 */
export async function shareThroughHusky(repo: Repo, folder: string, spec: string | undefined): Promise<string[]> {
  const changed: string[] = [];
  const edit = (path: string, change: (text: string | undefined) => string) => {
    const file = join(repo.root, path);
    const [before, mode] = [readText(file), unlessMissing(() => statSync(file).mode)];
    const after = change(before);
    if (after === before) return;
    writeAtomic(file, after, mode);
    changed.push(path);
  };
  const script = (hook: string) => readText(join(repo.root, folder, hook)) ?? '';

  let manifest = requireManifest(repo);
  const parsed = parseManifest(manifest);
  mkdirSync(join(repo.root, folder), { recursive: true });
  const tarball = spec || dependsOn(parsed, own.name) ? undefined : await packKernel(repo, folder);
  if (tarball) changed.push(tarball);
  if (spec || tarball) manifest = setJsonValue(manifest, ['devDependencies', own.name], spec ?? `file:${tarball}`);
  if (!dependsOn(parsed, 'husky'))
    manifest = setJsonValue(manifest, ['devDependencies', 'husky'], own.dependencies.husky);
  const prepare = parsed?.scripts?.prepare ?? '';
  const steps = [prepare, prepare.includes('husky') ? '' : 'husky', prepare.includes(PREPARE) ? '' : PREPARE];
  edit('package.json', () => setJsonValue(manifest, ['scripts', 'prepare'], steps.filter(Boolean).join(' && ')));

  const flags = LINT_STAGED.exec(script('pre-commit'))?.[1]?.trimEnd();
  const hasCommitlint = COMMITLINT.test(script('commit-msg'));
  if (flags !== undefined || hasCommitlint) {
    edit(CONFIG_FILE, (text = NO_POLICY) => {
      const check = lintStagedCheck('lint-staged', flags ?? '');
      const withCheck =
        flags === undefined
          ? text
          : setJsonValue(text, ['checks', 'lint-staged'], check).replace(/\[\s+"\*\*"\s+\]/, '["**"]');
      return hasCommitlint ? setJsonValue(withCheck, ['commits', 'commitlint'], true) : withCheck;
    });
  }
  for (const [hook, takenOver] of Object.entries({
    'pre-commit': LINT_STAGED,
    'commit-msg': COMMITLINT,
    'pre-push': '',
  })) {
    // kernel's own shim runs this script, and sets the variable; the line serves where only husky is set up.
    const line = `[ -n "$KERNEL_HOOK" ] || kernel hook ${hook} "$@"\n`;
    edit(posix.join(folder, hook), (text = '') => {
      const rest = text.replace(takenOver, '').replace(/[^\n]$/, '$&\n');
      return rest.includes(line) ? rest : rest + line;
    });
  }
  return changed;
}

/** Does what `npm install` will do through the prepare script. */
export function activateHusky(repo: Repo, folder: string): void {
  const { default: husky }: typeof import('husky') = require('husky');
  const start = process.cwd();
  process.chdir(repo.root);
  husky(folder);
  process.chdir(start);
}

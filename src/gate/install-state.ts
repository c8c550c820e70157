import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../base/hash.ts';
import { unlessMissing } from '../base/text.ts';
import { listFolder } from '../store/files.ts';

const VIRTUALENV_NAMES = ['.venv', 'venv'];
export const DEPENDENCY_FOLDERS = ['node_modules', ...VIRTUALENV_NAMES];

// What npm, pnpm, Yarn and Composer write at each install. Its content is the same in every worktree.
const INSTALL_RECORDS = [
  'node_modules/.package-lock.json',
  'node_modules/.pnpm/lock.yaml',
  'node_modules/.yarn-state.yml',
  'node_modules/.yarn-integrity',
  '.pnp.cjs',
  'vendor/composer/installed.json',
];

export function isVirtualenv(folder: string): boolean {
  return existsSync(join(folder, 'pyvenv.cfg'));
}

export function virtualenvsIn(folder: string): string[] {
  return VIRTUALENV_NAMES.map((name) => join(folder, name)).filter(isVirtualenv);
}

export function sitePackages(virtualenv: string): string[] {
  const versioned = listFolder(join(virtualenv, 'lib')).map((python) =>
    join(virtualenv, 'lib', python, 'site-packages'),
  );
  return [...versioned, join(virtualenv, 'Lib', 'site-packages')].filter((folder) => existsSync(folder));
}

/** Changes when the packages installed in a folder do. */
export function installState(folder: string): string[] {
  const records = INSTALL_RECORDS.map((name) => join(folder, name)).filter((path) => existsSync(path));
  const distributions = virtualenvsIn(folder).flatMap(sitePackages).flatMap(listFolder);
  return [
    ...records.map((path) => unlessMissing(() => sha256(readFileSync(path))) ?? ''),
    ...listFolder(join(folder, 'node_modules')),
    ...distributions.filter((name) => name.endsWith('-info')),
  ];
}

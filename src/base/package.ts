import { join } from 'node:path';

export { version } from '../../package.json';

/** A file that ships with kernel. This module and each bundle lie two folders below the package's root. */
export function packagePath(...parts: string[]): string {
  return join(import.meta.dirname, '..', '..', ...parts);
}

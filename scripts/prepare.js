import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');

// An installed copy has no source and is built already; npm still runs this when it packs one.
if (existsSync(join(root, 'src'))) {
  // `npm install -g git+URL` and a first `npm start` get here without the build tools.
  if (!existsSync(join(root, 'node_modules/rolldown'))) {
    execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts --dry-run=false', {
      cwd: root,
      stdio: ['ignore', 2, 2],
    });
  }
  await import('./build.js');
}

import { readdirSync, rmdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { followLinks } from '../../base/follow-links.ts';
import { remove, writeAtomic } from '../../store/files.ts';
import type { Step, Target } from './plan.ts';

function removeWithEmptyFolders(path: string, target: Target): void {
  remove(target.locate(path));
  for (let folder = dirname(path); folder.includes('/'); folder = dirname(folder)) {
    const found = target.locate(folder);
    if (followLinks(found) !== found || readdirSync(found).length > 0) return;
    rmdirSync(found);
  }
}

export function applySteps(target: Target, steps: readonly Step[]): void {
  for (const { path, action, content, isExecutable } of steps) {
    if (action === 'remove') removeWithEmptyFolders(path, target);
    else if (content !== undefined) {
      // Settings are often a link into a dotfiles repository, and may be private: both stay so.
      const file = followLinks(target.locate(path));
      writeAtomic(file, content, isExecutable ? 0o755 : statSync(file, { throwIfNoEntry: false })?.mode);
    }
  }
}

import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { followLinks } from '../../base/follow-links.ts';
import { remove, removeEmptyFolders, writeAtomic } from '../../store/files.ts';
import type { Step, Target } from './plan.ts';

function removeWithEmptyFolders(path: string, target: Target): void {
  remove(target.locate(path));
  // The client's own folder stays.
  removeEmptyFolders(dirname(target.locate(path)), target.locate(path.replace(/\/.*/s, '')));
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

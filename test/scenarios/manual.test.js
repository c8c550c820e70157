import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parseConfig } from '../../src/project/parse-config.ts';
import { projectRoot, Sandbox } from '../support/sandbox.js';

function blocksOf(page, language) {
  const text = readFileSync(join(projectRoot, page), 'utf8');
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(([, code]) => code);
}

it('the getting-started commands do what the page says', () => {
  const folder = new Sandbox().folder('projects');
  const commands = blocksOf('docs/getting-started.md', 'sh').join('').trim().split('\n');
  const shown = folder.sh(commands.map((command) => `{ ${command}; } || exit 1`).join('\n'));

  expect(shown).toContain('refused, as it should be');
  expect(folder.sh('git -C shop.git show free-shipping:total.js')).toContain('shipping = 0');
  folder.sh('git -C shop.git branch -f main free-shipping && git -C shop pull');
  expect(folder.has('shop.workspaces/free-shipping')).toBe(false);
});

it("the manual's example of kernel.json is valid", () => {
  expect(Object.keys(parseConfig(blocksOf('docs/configuration.md', 'json')[0]).checks)).toContain('format');
});

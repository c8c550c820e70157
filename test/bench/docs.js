import { newFolder, printAboveNode, printRows, sh, sideBySide, start, write } from './measure.js';

const PROSE = 'The service reads each order, checks its totals and stores the result. '.repeat(6);

/** Every doc has its own `covers`, about 2 kB of text, and links to a file and to another doc's heading. */
function projectWith(count) {
  const files = {};
  for (let at = 0; at < count; at++) files[`src/part-${at}/index.js`] = `export default ${at};\n`;
  const repo = newFolder(files);
  sh(repo, 'git init -q && git add -A && git commit -qm "chore: start" && kernel init --non-interactive');
  for (let at = 0; at < count; at++) {
    const frontmatter = `---\nstatus: active\nowner: team\nread_policy: on-demand\ncovers:\n  - src/part-${at}/**\n---\n`;
    const links = `See [the code](../../src/part-${at}/index.js) and [the next](part-${(at + 1) % count}.md#flow).`;
    const sections = ['Flow', 'Data', 'Faults', 'Tests'].map((title) => `## ${title}\n\n${PROSE}\n`).join('\n');
    write(repo, { [`project-docs/parts/part-${at}.md`]: `${frontmatter}\n# Part ${at}\n\n${links}\n\n${sections}` });
  }
  sh(repo, 'git add -A && git commit -qm "docs: describe the parts"');
  return repo;
}

export default function docs() {
  const repos = Object.fromEntries([1, 1000, 2000, 4000].map((count) => [count, projectWith(count)]));
  const kernel = (count, ...args) => ({ run: () => start(repos[count], 'kernel', args) });
  const lints = [1000, 2000, 4000].map((count) => [`${count} docs`, kernel(count, 'docs', 'lint')]);
  printRows('kernel docs lint', sideBySide(Object.fromEntries(lints), 5), '1000 docs');
  const contexts = {
    'a new project': kernel(1, 'context', 'src/part-0/index.js'),
    '1000 docs': kernel(1000, 'context', 'src/part-0/index.js'),
  };
  printAboveNode('kernel context PATH', contexts, 21);
}

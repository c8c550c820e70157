import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { env, newFolder, peersFolder, printRows, sh, sideBySide, write } from './measure.js';

const RULES = [
  { rule: 'no-comments', files: ['src/**'] },
  { rule: 'imports', files: ['src/**'], forbid: ['express'] },
  { rule: 'forbid', files: ['src/**'], pattern: 'console\\.trace' },
];

/** Other people's code, which nobody wrote for this benchmark. A short supply is used twice. */
function realFiles(folder, extension, count) {
  const texts = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(extension))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => readFileSync(path, 'utf8'))
    .filter((text) => text.length < 100_000);
  const step = Math.max(1, texts.length / count);
  return Array.from({ length: count }, (_, at) => [
    `src/${at}${extension}`,
    texts[Math.floor(at * step) % texts.length],
  ]);
}

function side(committed, staged, status) {
  const repo = newFolder({ 'kernel.json': { rules: RULES }, ...Object.fromEntries(committed) });
  sh(repo, 'git init -q && git add -A && git commit -qm "chore: start"');
  write(repo, Object.fromEntries(staged));
  sh(repo, 'git add -A');
  return {
    run() {
      const result = spawnSync('kernel', ['ship', 'run', 'rules'], { cwd: repo, env, maxBuffer: 2 ** 28 });
      if (result.status !== status) throw new Error(`The rules exited with ${result.status}: ${result.stdout}`);
    },
  };
}

export default function rules() {
  const python = sh(peersFolder, `python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))'`);
  const supplies = [
    ['JavaScript', join(peersFolder, 'node_modules'), '.js'],
    ['Python', python, '.py'],
  ];
  for (const [language, folder, extension] of supplies) {
    for (const count of [100, 1000]) {
      const files = realFiles(folder, extension, count);
      const edited = files.map(([path, text]) => [path, `${text}\nversion = 2\n`]);
      const megabytes = files.reduce((sum, [, text]) => sum + text.length, 0) / 2 ** 20;
      const sides = {
        'a line added to each': side(files, edited, 0),
        'all new, refused for their comments': side([], files, 1),
      };
      printRows(`Three rules on ${count} ${language} files (${megabytes.toFixed(1)} MB)`, sideBySide(sides, 3));
    }
  }
}

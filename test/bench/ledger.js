import { createHash } from 'node:crypto';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bareNode, newFolder, printRows, sh, sideBySide, start } from './measure.js';

const TOPICS = ['invoice', 'login', 'search', 'export', 'profile', 'webhook', 'report', 'upload', 'cache', 'theme'];
const idOf = (n) => `task-${createHash('sha256').update(String(n)).digest('hex').slice(0, 12)}`;

/** Every task is open, which is the most work for `context`. Two of three wait for an earlier one. */
function facts(n) {
  const topic = TOPICS[n % TOPICS.length];
  return {
    title: `Mend the ${topic} of case ${n}`,
    scope: `src/${topic}/part-${n % 97}/**`,
    criteria: [`Case ${n} gives the right result`, 'A test covers it'],
    body: `Customers report that the ${topic} goes wrong in case ${n}. `.repeat(4),
    blocker: n % 3 === 1 ? undefined : Math.ceil(n / 2),
  };
}

function kernelFile(n) {
  const { title, scope, criteria, body, blocker } = facts(n);
  const list = (name, items) => [`${name}:`, ...items.map((item) => `  - ${JSON.stringify(item)}`)];
  const head = [
    ...['format: 1', `id: ${idOf(n)}`, `title: "${title}"`, 'status: open'],
    `created: "${new Date(1e12 + n * 1000).toISOString()}"`,
    ...list('scope', [scope]),
    ...list('criteria', criteria),
    ...(blocker ? list('blocked_by', [idOf(blocker)]) : []),
  ];
  return [`project-docs/tasks/${idOf(n)}.md`, `---\n${head.join('\n')}\n---\n\n${body}\n`];
}

function backlogFile(n) {
  const { title, criteria, body, blocker } = facts(n);
  const text = [
    ...['---', `id: TASK-${n}`, `title: ${title}`, 'status: To Do', 'assignee: []'],
    ...["created_date: '2025-01-02 10:00'", 'labels: []', `dependencies: [${blocker ? `TASK-${blocker}` : ''}]`, '---'],
    ...['', '## Description', '', '<!-- SECTION:DESCRIPTION:BEGIN -->', body, '<!-- SECTION:DESCRIPTION:END -->'],
    ...['', '## Acceptance Criteria', '<!-- AC:BEGIN -->'],
    ...criteria.map((criterion, at) => `- [ ] #${at + 1} ${criterion}`),
    '<!-- AC:END -->\n',
  ];
  return [`backlog/tasks/task-${n} - ${title.replaceAll(' ', '-')}.md`, text.join('\n')];
}

function repoWith(count, file, setUp = 'true') {
  const folder = newFolder(Object.fromEntries(Array.from({ length: count }, (_, at) => file(at + 1))));
  sh(folder, `git init -q && ${setUp} && git add -A && git commit -qm "chore: add the tasks"`);
  return folder;
}

/** A side that fails unless its answer holds `expected`, so that nothing wins by doing less. */
function side(folder, program, args, expected) {
  const answer = join(newFolder(), 'answer');
  return {
    run() {
      // Into a file, because Backlog.md lost lines of a long answer on Node's pipes.
      const output = openSync(answer, 'w');
      start(folder, program, args, { stdio: ['ignore', output, 'pipe'] });
      closeSync(output);
      if (!readFileSync(answer, 'utf8').includes(expected)) throw new Error(`${program} ${args} lacks "${expected}"`);
    },
  };
}

export default function ledger() {
  const [small, large] = [1000, 10_000].map((count) => repoWith(count, kernelFile));
  const quiet = 'backlog config set remoteOperations false';
  const peer = repoWith(1000, backlogFile, `backlog init Bench --defaults --integration-mode none && ${quiet}`);
  const rows = [
    [['find'], 'case 500', ['task', 'list'], 'case 500'],
    [['show', idOf(500)], 'case 500', ['task', '500'], 'case 500'],
    [['context'], 'unblocks', ['search', 'invoice'], 'case 500'],
  ];
  for (const [ours, expected, theirs, theirExpected] of rows) {
    const sides = {
      'bare node': bareNode,
      kernel: side(small, 'kernel', ours, expected),
      'kernel, 10,000 tasks': side(large, 'kernel', ours, expected),
      [`backlog ${theirs.join(' ')}`]: side(peer, 'backlog', [...theirs, '--plain'], theirExpected),
    };
    printRows(`kernel ${ours[0]} on 1,000 tasks`, sideBySide(sides, 7));
  }
  printRows('kernel check on 10,000 tasks', sideBySide({ kernel: side(large, 'kernel', ['check'], 'No findings') }, 3));
}

import { describe, expect, test } from 'vitest';
import { checkouts, gatedRepo } from '../support/sandbox.js';

const GOOD = 'fix: keep the discount';
const SPANISH = 'corrige el cálculo del descuento para los clientes que tienen cupones';

function expectAccepted({ status, output }) {
  expect(status, output).toBe(0);
}

function expectRefused({ status, output }, cause) {
  expect(output).toContain(cause);
  expect(status).not.toBe(0);
}

/** Commits through an editor that types the text above whatever git put in the file. */
function commitInEditor(repo, text, command = 'git commit --allow-empty') {
  const { home } = repo.sandbox;
  home.write({ typed: text, editor: 'cat ~/typed "$1" > ~/edited && cp ~/edited "$1"' });
  return repo.run(command, { env: { GIT_EDITOR: `sh ${home.path}/editor` } });
}

function commitBytes(repo, bytes, options = '') {
  repo.sandbox.home.write({ message: bytes });
  return repo.run(`git ${options} commit --allow-empty -F ~/message`);
}

describe.each(checkouts)('in a $checkout', ({ linked }) => {
  const gated = (commits = { language: 'en', conventional: true }, files = {}) =>
    gatedRepo({ commits }, files, { linked });

  function withSideBranch(repo) {
    repo.sh('git switch -qc side');
    repo.commitUnchecked({ 'side.txt': 'side\n' }, 'feat: add the side');
    repo.sh('git switch -q work');
    repo.commitUnchecked({ 'work.txt': 'work\n' }, 'feat: add the work');
    return repo;
  }

  test('a foreign or unconventional message is refused, and the mended one goes through', () => {
    const repo = gated();
    expectRefused(repo.commit({ 'a.txt': 'a\n' }, `fix: ${SPANISH}`), 'The message looks Spanish');
    expectRefused(repo.commit({}, 'keep the discount'), 'does not follow Conventional Commits');
    expectAccepted(repo.commit({}, GOOD));
    expect(repo.sh('git log -1 --format=%s')).toBe(GOOD);
  });

  test.each([
    ['#', ''],
    [';', '-c core.commentChar=";"'],
    ['#', '-c core.commentChar=auto'],
  ])('comments marked %s and the diff of commit -v are not judged (%s)', (mark, options) => {
    const repo = gated().write({ 'notas.txt': `${SPANISH}\n`.repeat(5) });
    repo.sh('git add -A');
    const command = `git ${options} commit -v`;
    expectRefused(commitInEditor(repo, `${mark} ${GOOD}\nfix: ${SPANISH}\n`, command), 'looks Spanish');
    expectAccepted(commitInEditor(repo, `${mark} ${SPANISH}\n${GOOD}\n${mark} ${SPANISH}\n`, command));
    expect(repo.sh('git log -1 --format=%B')).toBe(GOOD);
  });

  test('with an automatic comment character, a line that starts with # is kept and judged', () => {
    const command = `git -c core.commentChar=auto commit --allow-empty -e -m "#12 ${SPANISH}"`;
    expectRefused(commitInEditor(gated({ language: 'en' }), '', command), 'looks Spanish');
  });

  test('a line that starts with # is judged exactly when git keeps it', () => {
    const repo = gated({ language: 'en' });
    const message = `#123 ${SPANISH}\n\nKeep the discount\n`;
    expectRefused(commitBytes(repo, message), 'looks Spanish');
    expectAccepted(commitBytes(repo, message, '-c commit.cleanup=strip'));
    expectRefused(
      commitInEditor(repo, message, 'git -c commit.cleanup=scissors commit --allow-empty'),
      'looks Spanish',
    );
    expectAccepted(commitInEditor(repo, message));
  });

  test("git's own comments are not judged in a Spanish project, whatever the editor is set to", () => {
    const repo = gated({ language: 'es' });
    expectAccepted(
      commitInEditor(repo, 'Conserva el descuento\n', 'git -c commit.cleanup=scissors commit --allow-empty'),
    );
    expectAccepted(repo.run('git commit --amend --allow-empty', { env: { GIT_EDITOR: ':' } }));
    expect(repo.sh('git log -1 --format=%B')).toBe('Conserva el descuento');
  });

  test('a BOM, CRLF and another encoding change no verdict', () => {
    const repo = gated();
    expectAccepted(commitBytes(repo, `\ufeff${GOOD}\r\n\r\nIt was lost.\r\n`));
    const latin1 = '-c i18n.commitEncoding=ISO-8859-1';
    expectAccepted(commitBytes(repo, Buffer.from('docs: thank José Muñoz\n', 'latin1'), latin1));
    expectRefused(commitBytes(repo, Buffer.from('fix: cálculo\n', 'latin1'), latin1), '"cálculo"');
    const cyrillic = Buffer.concat([Buffer.from('fix: '), Buffer.from('f1eae8e4eae0', 'hex')]);
    expectRefused(commitBytes(repo, cyrillic, '-c i18n.commitEncoding=windows-1251'), '"скидка"');
    expectAccepted(repo.run('git push -q origin work'));
  });

  test('an empty message is left for git to refuse', () => {
    const { output } = commitInEditor(gated(), '');
    expect(output).toContain('Aborting commit due to empty commit message');
    expect(output).not.toContain('kernel');
  });

  test('a merge is exempt, also when amended, and the commit after it is not', () => {
    const repo = withSideBranch(gated());
    const anHourAgo = { GIT_AUTHOR_DATE: `${Math.floor(Date.now() / 1000) - 3600} +0000` };
    expectAccepted(repo.run('git merge --no-ff side -m "une las dos ramas"', { env: anHourAgo }));
    expectAccepted(repo.run('git commit --amend --no-edit'));
    expectAccepted(repo.run('git commit --amend -m "Bring in the side"'));
    expectRefused(repo.commit({ 'a.txt': 'a\n' }, 'Merge the two helpers'), 'Conventional Commits');
    expectAccepted(repo.run('git push -q origin work'));
  });

  test('squashes, reverts and fixups that git words are exempt', () => {
    const repo = withSideBranch(gated({ language: 'es', conventional: true }));
    expectAccepted(repo.run('git merge --squash side && git commit --no-edit'));
    expectAccepted(repo.run('git revert --no-commit HEAD && git commit --no-edit'));
    for (const kind of ['--fixup=HEAD', '--squash=HEAD --no-edit', '--fixup=amend:HEAD']) {
      expectAccepted(repo.run(`git commit --allow-empty ${kind}`, { env: { GIT_EDITOR: 'true' } }));
    }
    expectRefused(repo.run('git commit --allow-empty -m "Revert the discount for now"'), 'looks English');
  });

  test('a push refuses a message that no hook saw, and names its commit', () => {
    const repo = gated();
    const commit = repo.commitUnchecked({ 'a.txt': 'a\n' }, `fix: ${SPANISH}`);
    expectRefused(repo.run('git push origin work'), `${commit.slice(0, 8)}: The message looks Spanish`);
  });

  test("the repository's commitlint config decides, and a broken one refuses", () => {
    const rules = { 'type-enum': [2, 'always', ['task']] };
    const repo = gated({ commitlint: true }, { '.commitlintrc.json': { rules } });
    expectRefused(repo.commit({ 'a.txt': 'a\n' }, GOOD), 'type must be one of [task]');
    expectAccepted(repo.commit({}, 'task: keep the discount'));
    expectRefused(repo.commit({ '.commitlintrc.json': '{' }, 'task: break it'), 'commitlint config cannot be used');
  });

  test('a project in a language that only franc knows refuses another such language', () => {
    const repo = gated({ language: 'Dutch' });
    const polish =
      'Rabat znikał, ponieważ koszyk ponownie obliczał sumę bez uwzględnienia kuponów, które klient dodał wcześniej ' +
      'podczas zakupów i których nie można było przywrócić';
    expectRefused(repo.commit({ 'a.txt': 'a\n' }, polish), 'looks Polish');
    expectAccepted(repo.commit({}, 'Korting blijft behouden na het verwijderen van een artikel'));
  });
});

test('a message refused after the editor can be mended there, with its body', () => {
  const repo = gatedRepo({ commits: { language: 'en', conventional: true } }).write({ 'a.js': '' });
  const typing = { env: { GIT_EDITOR: 'printf "keep the discount\\n\\nIt took long to write.\\n" >' } };
  const [, next] = /Next: (.*) <the other/.exec(repo.run('git add -A && git commit', typing).output);
  repo.sh(next, { env: { GIT_EDITOR: 'perl -pi -e "s/^keep/fix: keep/"' } });
  expect(repo.sh('git log -1 --format=%B')).toBe(`${GOOD}\n\nIt took long to write.`);
});

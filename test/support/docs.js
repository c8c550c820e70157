import { Sandbox } from './sandbox.js';

export const UNCHECKED = 'git -c core.hooksPath=/dev/null';

export const doc = (frontmatter, body = '# A doc\n') => `---\n${frontmatter}\n---\n\n${body}`;

/** The variables that date a commit, some hours after a fixed morning. */
export function atHour(hour) {
  const date = `${1_700_000_000 + hour * 3600} +0000`;
  return { env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date } };
}

/** Gives a repository a new bare remote, and pushes main to it. */
export function publish(repo, name, git = 'git') {
  repo.sh(
    `git init -q --bare ../${name}.git && git remote add origin "$PWD/../${name}.git" && ${git} push -qu origin main`,
  );
}

/** A project after `kernel init`, with these files committed on a pushed main. */
export function embeddedProject(files = {}, config = undefined) {
  const repo = new Sandbox().repo({ 'src/api/orders.js': '1\n', ...(config && { 'kernel.json': config }) });
  repo.sh('kernel init --non-interactive');
  repo.commitUnchecked(files, 'docs: add the docs');
  publish(repo, 'repo', UNCHECKED);
  return repo;
}

/** The code repository `api` and its docs repository, both committed and pushed. */
export function satelliteProject(docsFiles = {}) {
  const sandbox = new Sandbox();
  const api = sandbox.repo({ 'src/orders.js': '1\n' }, { name: 'api', remote: true });
  api.sh('kernel init --non-interactive --docs ../docs');
  api.commitUnchecked({}, 'docs: add the agent files');
  api.sh(`${UNCHECKED} push -q`);
  const docs = sandbox.folder('docs');
  docs.commitUnchecked(docsFiles, 'docs: start');
  publish(docs, 'docs');
  return { sandbox, api, docs };
}

import { readdirSync } from 'node:fs';

export const as = (agent) => ({ env: { KERNEL_AGENT: agent } });

/** Creates a task that can be claimed, and returns its id and path. */
export function newTask(repo, title = 'Round the totals', flags = '') {
  const scope = flags.includes('--scope') ? '' : "--scope 'src/**'";
  return repo.run(`kernel new task --json --title '${title}' ${scope} --criteria 'Totals match' ${flags}`).json;
}

export function cloneOf(repo, name) {
  repo.sh(`git clone -q ../repo.git ../${name}`);
  return repo.sandbox.folder(name);
}

/** Has git sign with a new SSH key in this repository, and returns the key's fingerprint. */
export function signWithSsh(repo, name = 'key') {
  repo.sh(`ssh-keygen -q -t ed25519 -N '' -f "$HOME/${name}"`);
  repo.sh(`git config gpg.format ssh && git config user.signingKey "$HOME/${name}.pub"`);
  return repo.sh(`ssh-keygen -lf "$HOME/${name}.pub"`).split(' ')[1];
}

export function edit(repo, id, from, to) {
  const path = `project-docs/${id.startsWith('adr') ? 'decisions' : 'tasks'}/${id}.md`;
  const before = repo.read(path);
  const after = before.replace(from, to);
  if (after === before) throw new Error(`${path} does not hold ${from}`);
  repo.write({ [path]: after });
  return () => repo.write({ [path]: before });
}

export const taskFiles = (repo) =>
  readdirSync(`${repo.path}/project-docs/tasks`).filter((name) => name.endsWith('.md'));

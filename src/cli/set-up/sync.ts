import { syncClientFiles } from '../../agents/agents.ts';
import { asFailure, Failure } from '../../base/failure.ts';
import type { Next } from '../../base/next.ts';
import { isCheckout } from '../../base/paths.ts';
import { shellQuote } from '../../base/text.ts';
import { clone, fetchBranch, tryPorcelain } from '../../git/porcelain.ts';
import { detectTrunk, fetchedRef, hasRemote } from '../../git/remotes.ts';
import { mainRoot, openRepo, type Repo } from '../../git/repo.ts';
import { installHooks } from '../../hooks/install/install.ts';
import { type CodeRepo, type DocsHome, requireDocsHome } from '../../project/docs-home.ts';
import { markedNameOnDisk, readDocsLink } from '../../project/docs-link.ts';
import { loadProject, locatePolicy } from '../../project/project.ts';
import { isSameRemote, remoteOf } from '../../project/remote-url.ts';
import { listFolder } from '../../store/files.ts';
import { Progress } from '../../terminal/progress.ts';
import { confirmLink, linkAndHook } from './link.ts';

export interface SyncedRepo extends CodeRepo {
  state: 'cloned' | 'present' | 'failed';
  failure?: Failure;
}

/** Only ever a fast-forward, so that nobody's work is moved. Returns why the docs are not up to date, if so. */
async function updateDocs({ repo, trunk }: DocsHome): Promise<string | undefined> {
  if (!(await hasRemote(repo, trunk.remote))) return undefined;
  const { outcome, messages } = await fetchBranch(repo, trunk);
  if (outcome === 'missing') return undefined;
  if (outcome !== 'done') return `The docs were not updated (${outcome}): ${messages[0] ?? ''}`;
  if (repo.branch !== trunk.branch)
    return `The docs were fetched; their checkout is not on ${trunk.branch}, and stays as it is.`;
  const { ok } = await tryPorcelain(repo, [
    'merge',
    '--ff-only',
    '--no-autostash',
    '--no-overwrite-ignore',
    fetchedRef(trunk),
  ]);
  if (ok) return undefined;
  const pull = `git -C ${shellQuote(repo.root)} pull --no-rebase --no-edit`;
  return `The docs have changes of their own. Commit any that are in the way, then update them with: ${pull}`;
}

async function cloneInto(docs: Repo, { name, url, path }: CodeRepo): Promise<void> {
  if (listFolder(path).length > 0) {
    throw new Failure(
      'usage',
      `${path} is not empty, and is no git repository.`,
      'move it away, then: kernel docs sync',
    );
  }
  if (!url)
    throw new Failure(
      'usage',
      `kernel.json gives no url for ${name}.`,
      `add repos.${name}.url to kernel.json, then: kernel docs sync`,
    );
  const progress = new Progress();
  progress.start(`cloning ${name}`);
  const { ok, messages } = await clone({ root: mainRoot(docs) }, url, path).finally(() => progress.stop());
  if (!ok) throw new Failure('environment', `${name} could not be cloned.`, 'kernel docs sync', messages);
}

/** Whatever else lies at a repository's path must not be put under this project's policy. */
async function isSameRepo(repo: Repo, { name, url }: CodeRepo): Promise<boolean> {
  const declared = readDocsLink(repo)?.name ?? markedNameOnDisk(repo);
  return declared === name || url === undefined || isSameRemote(await remoteOf(repo, await detectTrunk(repo)), url);
}

async function syncRepo(docs: Repo, code: CodeRepo): Promise<SyncedRepo> {
  try {
    const isPresent = isCheckout(code.path);
    if (!isPresent) await cloneInto(docs, code);
    const repo = await openRepo(code.path);
    if (isPresent && !(await isSameRepo(repo, code))) {
      const next: Next = `kernel -C <your clone of it> docs sync --docs ${shellQuote(docs.root)}`;
      throw new Failure('usage', `${code.path} is another repository than ${code.name}.`, next);
    }
    await confirmLink(repo, mainRoot(docs), code.name, (await locatePolicy(docs)).inForce);
    await linkAndHook(repo, docs, code.name);
    await syncClientFiles(await loadProject(repo));
    return { ...code, state: isPresent ? 'present' : 'cloned' };
  } catch (error) {
    const failure = asFailure(error);
    if (failure.kind === 'interrupted') throw failure;
    return { ...code, state: 'failed', failure };
  }
}

/** Updates the docs, and gets each code repository cloned, linked and hooked. One that fails stops no other. */
export async function syncProject(here: Repo, docsPath: string | undefined) {
  const start = docsPath === undefined ? here : await openRepo(docsPath);
  const before = requireDocsHome(await loadProject(start));
  if (before.shape === 'embedded') {
    if (start !== here) throw new Failure('usage', `${start.root} is no docs repository.`, 'kernel docs sync --help');
    await installHooks(here);
    return { docs: before.path, note: undefined, repos: [] };
  }
  const note = await updateDocs(before);
  const docs = await openRepo(before.repo.root);
  await installHooks(docs);

  const [ownName, ownUrl] = [markedNameOnDisk(here), await remoteOf(here, await detectTrunk(here))];
  const repos: SyncedRepo[] = [];
  for (const code of requireDocsHome(await loadProject(docs)).repos) {
    // The clone that the command was started in counts, wherever it lies.
    const isHere = ownName === undefined ? isSameRemote(code.url, ownUrl) : ownName === code.name;
    repos.push(await syncRepo(docs, isHere ? { ...code, path: mainRoot(here) } : code));
  }
  return { docs: docs.root, note, repos };
}

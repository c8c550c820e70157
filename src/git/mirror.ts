import { appendFileSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isCheckout } from '../base/paths.ts';
import { readText } from '../base/text.ts';
import { configValue } from './config.ts';
import { SUBMODULE_MODE } from './diff.ts';
import { writeTree } from './index-file.ts';
import { resolveRevision } from './objects.ts';
import { openRepo, type Repo } from './repo.ts';
import { fields, type GitPlace, git } from './run.ts';

const BORROWED_FILES = ['info/exclude', 'info/attributes', 'shallow'];
export const NOBODY = {
  GIT_AUTHOR_NAME: 'kernel',
  GIT_AUTHOR_EMAIL: '',
  GIT_COMMITTER_NAME: 'kernel',
  GIT_COMMITTER_EMAIL: '',
};

/** A repository of its own that borrows another's objects and settings. Nothing done in it reaches the other. */
export class Mirror {
  readonly #source: Repo;
  readonly place: Required<Omit<GitPlace, 'env'>>;

  constructor(source: Repo, root: string) {
    this.#source = source;
    this.place = { root, gitDir: join(root, '.git') };
  }

  /** Makes the index and the files equal to `tree`. What `keep` names stays, and by default so do ignored files. */
  async checkOut(tree: string, head: string | undefined, keep: readonly string[] = [], keepsIgnored = true) {
    if (!existsSync(this.place.gitDir)) await this.#create();
    this.#put('packed-refs', await git(this.#source, ['for-each-ref', '--format=%(objectname) %(refname)']));
    for (const name of BORROWED_FILES) this.#put(name, readText(join(this.#source.commonDir, name))?.trimEnd());
    this.#lendKeys();
    this.#setHead(head);
    await git(this.place, ['read-tree', '--reset', '-u', '--no-recurse-submodules', tree]);
    await git(this.place, ['clean', keepsIgnored ? '-ffdq' : '-ffdqx', ...keep.map((name) => `--exclude=${name}`)]);
    if (existsSync(join(this.place.root, '.gitmodules'))) await this.#checkOutSubmodules();
  }

  /** Moves HEAD so that exactly these paths look staged, for tools that ask git what to work on. */
  async showAsStaged(tree: string, base: string, paths: readonly string[]): Promise<void> {
    const index = join(this.place.gitDir, 'index-of-base');
    await git(this.place, ['read-tree', tree], { index });
    const fromInput = ['--pathspec-from-file=-', '--pathspec-file-nul'];
    await git(this.place, ['reset', '-q', '--no-refresh', base, ...fromInput], { index, input: paths.join('\0') });
    const commitTree = ['commit-tree', '--no-gpg-sign', '-m', 'base', await writeTree(this.place, index)];
    this.#setHead(await git(this.place, commitTree, { env: NOBODY }));
  }

  /** Writes `tree`, with these paths as they now are on disk, to the source's objects. */
  async captureFiles(tree: string, paths: readonly string[]): Promise<string> {
    const place = { ...this.place, env: { GIT_OBJECT_DIRECTORY: join(this.#source.commonDir, 'objects') } };
    await git(this.place, ['read-tree', '--reset', tree]);
    await git(place, ['update-index', '-z', '--remove', '--stdin'], {
      input: paths.map((path) => `${path}\0`).join(''),
    });
    return writeTree(place);
  }

  async #create(): Promise<void> {
    const { commonDir, objectFormat } = this.#source;
    mkdirSync(this.place.root, { recursive: true });
    const env = { GIT_DEFAULT_REF_FORMAT: 'files' };
    await git({ root: this.place.root }, ['init', '-q', '--template=', `--object-format=${objectFormat}`], { env });
    this.#put('objects/info/alternates', join(commonDir, 'objects'));
    const settings = [
      `[include]\npath = ${configValue(join(commonDir, 'config'))}`,
      '[core]\nbare = false\nhooksPath = /dev/null\nsparseCheckout = false\nfsmonitor = false\nsafecrlf = false',
      'splitIndex = false\nignoreStat = false\n[gc]\nauto = 0\n[maintenance]\nauto = false',
      `[lfs]\nstorage = ${configValue(join(commonDir, 'lfs'))}\n`,
    ];
    appendFileSync(join(this.place.gitDir, 'config'), settings.join('\n'));
  }

  async #checkOutSubmodules(): Promise<void> {
    for (const entry of fields(await git(this.place, ['ls-files', '-z', '--stage']))) {
      if (!entry.startsWith(SUBMODULE_MODE)) continue;
      const [path, commit = ''] = [entry.slice(entry.indexOf('\t') + 1), entry.split(' ')[1]];
      const folder = join(this.place.root, path);
      const isCloned = isCheckout(join(this.#source.root, path));
      const submodule = isCloned ? await openRepo(join(this.#source.root, path)) : undefined;
      if (submodule && (await resolveRevision(submodule, commit))) {
        await new Mirror(submodule, folder).checkOut(commit, commit);
      } else {
        rmSync(folder, { recursive: true, force: true });
        mkdirSync(folder);
      }
    }
  }

  /** git-crypt's filter looks for its keys in the git dir. A link leaves no copy of them behind. */
  #lendKeys(): void {
    const [keys, link] = [join(this.#source.gitDir, 'git-crypt'), join(this.place.gitDir, 'git-crypt')];
    if (existsSync(keys) && !existsSync(link)) symlinkSync(keys, link, 'junction');
  }

  #setHead(commit: string | undefined): void {
    this.#put('HEAD', commit ?? 'ref: refs/heads/kernel-unborn');
  }

  #put(name: string, content: string | undefined): void {
    const path = join(this.place.gitDir, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content) writeFileSync(path, `${content}\n`);
    else rmSync(path, { force: true });
  }
}

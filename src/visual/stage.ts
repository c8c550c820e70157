import { join, posix } from 'node:path';
import { Scratch } from '../gate/scratch.ts';
import { untrackedEntries } from '../git/disk.ts';
import { readManifest } from '../project/manifest.ts';
import { remove } from '../store/files.ts';
import type { App, Apps } from './apps.ts';
import { withPort } from './serve-command.ts';
import { Program } from './server.ts';
import type { ServerLog } from './store.ts';
import { rewire, wiresOf } from './wiring.ts';

export type Side = 'before' | 'after';

const INSTALLS = new Map([
  ['package-lock.json', 'npm ci --prefer-offline --no-audit --no-fund'],
  ['pnpm-lock.yaml', 'pnpm install --frozen-lockfile --prefer-offline'],
  ['yarn.lock', 'yarn install --frozen-lockfile'],
  ['bun.lock', 'bun install --frozen-lockfile'],
]);

/** The worktree holds the change's packages. With those, the old version would hide what an upgrade did to it. */
export function installsFor({ change }: App, side: Side): { command: string; cwd: string }[] {
  return (side === 'before' ? change.files : []).flatMap(({ path, status }) => {
    const command = INSTALLS.get(posix.basename(path));
    return command && status !== 'added' ? { command, cwd: posix.dirname(path) } : [];
  });
}

/** They are hard links, so an install over them could write into the worktree's own. */
async function unlinkPackages({ root, mirror }: Scratch, folder: string): Promise<void> {
  for (const path of await untrackedEntries(mirror.place)) {
    const isBelow = folder === '.' || path.startsWith(`${folder}/`);
    if (isBelow && posix.basename(path) === 'node_modules') remove(join(root, path));
  }
}

/** One version of the app and of its siblings, each served from a scratch checkout. Call `close` when done. */
export class Stage {
  readonly #side: Side;
  readonly #signal: AbortSignal;
  readonly #scratches: Scratch[] = [];
  readonly #installs: Program[] = [];
  readonly #servers: Program[] = [];

  constructor(side: Side, signal: AbortSignal) {
    this.#side = side;
    this.#signal = signal;
  }

  /** Returns the app's address once every server answers. The siblings start first, as the app may call them at once. */
  async open([own, ...siblings]: Apps, timeoutMs: number): Promise<URL> {
    const taken = new Set<number>();
    const places = [];
    for (const app of [...siblings, own]) {
      const root = await this.#checkOut(app);
      places.push({ app, root, wires: await wiresOf(app.project, root, taken) });
    }
    const allWires = places.map(({ wires }) => wires);
    const address = new URL('http://localhost');
    for (const { app, root, wires } of places) {
      const server = new Program({
        title: `The "${this.#side}" server${app.name ? ` of ${app.name}` : ''}`,
        command: withPort(app.serve, readManifest(root)?.scripts ?? {}),
        repo: app.project.repo,
        root,
        variables: rewire(wires, allWires),
        signal: this.#signal,
      });
      this.#servers.push(server);
      address.port = wires.ports.PORT;
      await server.answersAt(address, timeoutMs);
    }
    return address;
  }

  /** Throws where a server has ended, since whatever answers on its port now is not that server. */
  async stillRuns(): Promise<void> {
    for (const server of this.#servers) await server.stillRuns();
  }

  logs(): ServerLog[] {
    return this.#servers.map((server) => ({ title: server.title, lines: server.log() }));
  }

  async close(): Promise<void> {
    await Promise.all([...this.#installs, ...this.#servers].map((program) => program.stop()));
    for (const scratch of this.#scratches) scratch.release();
  }

  async #checkOut(app: App): Promise<string> {
    const { project, change } = app;
    const { repo } = project;
    const scratch = new Scratch(project, app.index);
    this.#scratches.push(scratch);
    const base = change.bases[0] === repo.emptyTree ? undefined : change.bases[0];
    await scratch.checkOut(app[this.#side], this.#side === 'before' ? base : change.tip, { keepsOutput: false });
    for (const install of installsFor(app, this.#side)) {
      await unlinkPackages(scratch, install.cwd);
      const title = `Installing the "before" packages (${install.command})`;
      const program = new Program({ ...install, title, repo, root: scratch.root, variables: {}, signal: this.#signal });
      this.#installs.push(program);
      await program.succeeds();
    }
    return scratch.root;
  }
}

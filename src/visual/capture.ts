import { fingerprint } from '../base/hash.ts';
import { interruption, onInterrupt } from '../base/shell.ts';
import { plural } from '../base/text.ts';
import { installState } from '../gate/install-state.ts';
import type { Repo } from '../git/repo.ts';
import type { Route } from '../project/schema-visual.ts';
import { formatDuration, say, toned } from '../terminal/output.ts';
import { Progress } from '../terminal/progress.ts';
import { currentWorkspace, memberAt } from '../workspace/workspace.ts';
import { launchBrowser } from './browser.ts';
import { readLogin } from './login.ts';
import { photographAll, type Studio } from './photograph.ts';
import { drawDifference } from './pixels.ts';
import type { Scene } from './scene.ts';
import { NotServed } from './server.ts';
import { inReviewOrder, isNotThere, type Pair, pairUp, type Shot } from './shots.ts';
import { installsFor, type Side, Stage } from './stage.ts';
import { type Capture, readPicture, readSet, type ServerLog, saveCapture, savePicture, saveSet } from './store.ts';
import { everydayVariables } from './wiring.ts';

const DEFAULT_TIMEOUT_SECONDS = 60;

interface Take {
  shots: Shot[];
  logs: ServerLog[];
}

/** All that decides what one side looks like. Once a branch is merged, its "after" is the next one's "before". */
function setKey({ apps, definition }: Scene, studio: Studio, side: Side, routes: readonly Route[]): string {
  const served = apps.map((app) => [
    app[side],
    installsFor(app, side),
    installState(app.project.repo.root),
    everydayVariables(app.project, app.project.repo.root),
  ]);
  return fingerprint([definition, routes, served, studio.login, studio.browser.version()]);
}

async function takeSide(scene: Scene, studio: Studio, side: Side, routes: readonly Route[]): Promise<Take> {
  const [stage, progress, startedAt] = [new Stage(side, studio.signal), new Progress(), Date.now()];
  progress.start(`photographing "${side}"`);
  try {
    const shots = await photographAll(studio, await stage.open(scene.apps, studio.timeoutMs), routes);
    await stage.stillRuns();
    const isFine = shots.every((shot) => shot.errors.length === 0 || (side === 'before' && isNotThere(shot)));
    if (isFine) saveSet(studio.repo, setKey(scene, studio, side, routes), shots);
    const time = toned('dim', ` (${formatDuration(Date.now() - startedAt)})`);
    progress.finish(`photographing "${side}"`, [[`  ${side}: ${plural(shots.length, 'shot')}`, time]]);
    return { shots, logs: isFine ? [] : stage.logs() };
  } finally {
    progress.stop();
    await stage.close();
  }
}

/** An old version that does not start stops nothing: the change may be what mends it. */
async function takeBefore(scene: Scene, studio: Studio, isFresh: boolean): Promise<Take> {
  const routes = scene.routes.filter(({ path }) => !scene.newlyListed.includes(path));
  const shots = isFresh ? undefined : readSet(studio.repo, setKey(scene, studio, 'before', routes));
  if (shots) {
    say([[`  before: ${plural(shots.length, 'shot')}`, toned('dim', ' (reused)')]]);
    return { shots, logs: [] };
  }
  return takeSide(scene, studio, 'before', routes).catch((error) => {
    if (!(error instanceof NotServed)) throw error;
    return { shots: [], logs: [{ title: error.message, lines: error.details }] };
  });
}

function withDifference(repo: Repo, pair: Pair): Pair {
  const [before, after] = [pair.before?.picture, pair.after.picture];
  if (!before || !after || before.pixels === after.pixels) return pair;
  const { file, ...measured } = drawDifference(readPicture(repo, before.file), readPicture(repo, after.file));
  return { ...pair, difference: { file: savePicture(repo, file), ...measured } };
}

async function takeBoth(scene: Scene, studio: Studio, isFresh: boolean): Promise<Capture> {
  const after = await takeSide(scene, studio, 'after', scene.routes);
  const before = await takeBefore(scene, studio, isFresh);
  const pairs = after.shots.map((shot) => {
    const old = before.shots.find(({ route, size }) => route === shot.route && size === shot.size);
    return withDifference(studio.repo, pairUp(old, shot, scene.newlyListed.includes(shot.route)));
  });
  return {
    definition: scene.definition,
    versions: scene.apps.map(({ name, before, after }) => ({ name, before, after })),
    branch: studio.repo.branch,
    at: new Date().toISOString(),
    browser: `Chromium ${studio.browser.version()}`,
    pairs: inReviewOrder(pairs),
    logs: [...after.logs, ...before.logs],
  };
}

/** An ignored file is not in a workspace's worktree, so the checkout that it was made from serves too. */
function loginFolders(repo: Repo): string[] {
  const workspace = currentWorkspace(repo);
  const source = workspace && memberAt(workspace, repo)?.source;
  return source ? [repo.root, source] : [repo.root];
}

/** Photographs the change and its merge base, and records the result. `isFresh` reuses no earlier "before". */
export async function capture(scene: Scene, isFresh: boolean): Promise<Capture> {
  const { project, config } = scene;
  const { repo } = project;
  const login = config.login === undefined ? undefined : readLogin(loginFolders(repo), config.login);
  const timeoutMs = (config.timeout ?? DEFAULT_TIMEOUT_SECONDS) * 1000;
  const stopper = new AbortController();
  const { signal } = stopper;
  const stopListening = onInterrupt(() => stopper.abort(interruption()));
  let browser: Studio['browser'] | undefined;
  signal.addEventListener('abort', () => browser?.close().catch(() => {}));
  try {
    browser = await launchBrowser();
    const taken = await takeBoth(scene, { repo, browser, config, login, timeoutMs, signal }, isFresh);
    signal.throwIfAborted();
    saveCapture(repo, taken);
    return taken;
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    await browser?.close();
    stopListening();
  }
}

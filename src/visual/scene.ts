import { Failure } from '../base/failure.ts';
import { fingerprint } from '../base/hash.ts';
import type { Next } from '../base/next.ts';
import { type Taken, workingChange } from '../gate/changes.ts';
import { classifier, isOnlyDocs } from '../gate/classify.ts';
import { pathsDiffering } from '../git/diff.ts';
import { configAt } from '../project/policy.ts';
import type { Project } from '../project/project.ts';
import type { Route, VisualConfig } from '../project/schema-visual.ts';
import { type App, type Apps, appOf, siblingApps } from './apps.ts';
import { type Capture, readCaptures } from './store.ts';

/** What a capture is of: which content, served how, at which routes. */
export interface Scene {
  project: Project;
  config: VisualConfig;
  apps: Apps;
  routes: Route[];
  /** The paths that the branch adds to kernel.json. A single-page app answers any path, so no status tells these. */
  newlyListed: string[];
  definition: string;
}

function requireConfig({ config, notice }: Project): VisualConfig {
  if (config.visual) return config.visual;
  const add = 'add "visual": { "serve": "npm run dev", "routes": ["/"] } to kernel.json, then ';
  const next: Next = `${notice ? '' : add}ask a person to run: kernel approve policy`;
  throw new Failure('usage', 'The policy in force has no "visual" key.', next);
}

function routesOf(config: VisualConfig | undefined): Route[] {
  return config ? (config.routes ?? ['/']).map((route) => (typeof route === 'string' ? { path: route } : route)) : [];
}

async function routesAt({ repo }: Project, tree: string): Promise<Route[]> {
  // A kernel.json that does not parse is for the gate to report.
  return routesOf((await configAt(repo, tree, tree).catch(() => undefined))?.visual);
}

export async function sceneOf(project: Project, taken: Pick<Taken, 'change' | 'index'>, isReading: boolean) {
  const config = requireConfig(project);
  const [own, siblings, atBase, atChange] = await Promise.all([
    appOf(project, config.serve, taken),
    siblingApps(project, config, isReading),
    routesAt(project, taken.change.bases[0]),
    routesAt(project, taken.change.tree),
  ]);
  // A change may ask for more pictures than the policy does, and never for fewer.
  const routes = [...routesOf(config), ...atChange].filter(
    ({ path }, index, all) => all.findIndex((route) => route.path === path) === index,
  );
  const isNewlyListed = (path: string) => atBase.length > 0 && !atBase.some((route) => route.path === path);
  const apps: Apps = [own, ...siblings];
  const { masks, login, ignoreErrors } = config;
  const servers = apps.map(({ name, serve, project }) => [name, serve, project.config.workspace?.values]);
  return {
    project,
    config,
    apps,
    routes,
    newlyListed: atChange.map(({ path }) => path).filter(isNewlyListed),
    definition: fingerprint([servers, routes, masks, login, ignoreErrors]),
  } satisfies Scene;
}

/** The whole branch, up to what is on disk. */
export async function workingScene(project: Project): Promise<Scene> {
  return sceneOf(project, await workingChange(project), false);
}

/** Tells whether a capture saw this app, or one that differs from it in documents only. */
async function sawApp(app: App, captures: readonly Capture[]): Promise<(capture: Capture) => boolean> {
  const classOf = classifier(app.project.config);
  const seenBy = ({ versions }: Capture) => versions.find(({ name }) => name === app.name);
  const sawSide = async (side: 'before' | 'after') => {
    const trees = captures.flatMap((capture) => seenBy(capture)?.[side] ?? []);
    const differences = await pathsDiffering(app.project.repo, trees, app[side]);
    return (capture: Capture) =>
      differences.get(seenBy(capture)?.[side] ?? '')?.every((path) => isOnlyDocs(classOf(path))) === true;
  };
  const sides = await Promise.all([sawSide('before'), sawSide('after')]);
  return (capture) => sides.every((saw) => saw(capture));
}

/** The latest capture that still speaks for the scene. */
export async function holdingCapture({ project, apps, definition }: Scene): Promise<Capture | undefined> {
  const captures = readCaptures(project.repo).filter((capture) => capture.definition === definition);
  const tests = await Promise.all(apps.map((app) => sawApp(app, captures)));
  return captures.find((capture) => tests.every((saw) => saw(capture)));
}

import type { Browser, Page } from 'playwright-core';
import type { Repo } from '../git/repo.ts';
import type { Route, VisualConfig } from '../project/schema-visual.ts';
import { plainLines } from '../terminal/output.ts';
import { type Login, loginAt } from './login.ts';
import { measure } from './pixels.ts';
import { type Shot, SIZES, type Size } from './shots.ts';
import { savePicture } from './store.ts';
import { type Visit, type Watch, watchPage } from './watch-page.ts';

/** All that is the same for each shot of a capture. */
export interface Studio {
  repo: Repo;
  browser: Browser;
  config: VisualConfig;
  login: Login | undefined;
  timeoutMs: number;
  signal: AbortSignal;
}

const PAGES_AT_ONCE = 4;
const MOST_TRIES = 4;
const MOST_PIXELS_TALL = 30_000;
const MASK_COLOUR = '#94a3b8';

const PAGE_HEIGHT = 'document.documentElement.scrollHeight';
// Runs in the page. Scrolling through it wakes whatever waits to be seen. Says whether there was a way to scroll.
const WAKE_THE_LAZY = `(async () => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  for (const lazy of document.querySelectorAll('[loading=lazy]')) lazy.loading = 'eager';
  const end = Math.min(${PAGE_HEIGHT}, ${MOST_PIXELS_TALL});
  for (let top = innerHeight; top < end; top += innerHeight) {
    scrollTo({ top, behavior: 'instant' });
    await painted();
  }
  scrollTo({ top: 0, behavior: 'instant' });
  await painted();
  return end > innerHeight;
})()`;
const IS_LOADED = `document.fonts.status === 'loaded' && [...document.images].every((image) => image.complete)`;

/** Says whether the page has stopped loading. Scrolling comes after its first data, which may make it longer. */
async function settle(page: Page, { waitFor }: Route, watch: Watch): Promise<boolean> {
  await page.waitForLoadState('load');
  if (waitFor) await page.locator(waitFor).first().waitFor();
  let isQuiet = await watch.fallsQuiet();
  if ((await page.evaluate(WAKE_THE_LAZY)) && isQuiet) isQuiet = await watch.fallsQuiet();
  await page.waitForFunction(IS_LOADED);
  const height = Number(await page.evaluate(PAGE_HEIGHT));
  if (height > MOST_PIXELS_TALL) throw new Error(`it is ${height} px tall, and the limit is ${MOST_PIXELS_TALL}`);
  return isQuiet;
}

/** Shoots until two pictures in a row are the same. */
async function shootStill(page: Page, masks: readonly string[]) {
  const mask = masks.map((selector) => page.locator(selector));
  const shoot = () =>
    page.screenshot({ fullPage: true, animations: 'disabled', caret: 'hide', mask, maskColor: MASK_COLOUR });
  let file = await shoot();
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const last = file;
    file = await shoot();
    if (file.equals(last)) return { file, isStill: true };
  }
  return { file, isStill: false };
}

/** Starts over where the page loaded another document meanwhile. */
async function shootOneVisit(page: Page, route: Route, masks: readonly string[], watch: Watch) {
  const { visit } = watch;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const started = visit();
    try {
      const isQuiet = await settle(page, route, watch);
      const { file, isStill } = await shootStill(page, masks);
      const notes = [...(isQuiet ? [] : ['still loading']), ...(isStill ? [] : ['kept moving'])];
      if (visit() === started) return { file, notes };
    } catch (error) {
      if (visit() === started) throw error;
    }
  }
  throw new Error('it keeps reloading');
}

function errorsOf({ status, consoleErrors, strayedTo }: Visit, route: Route, mishap: string | undefined): string[] {
  if (strayedTo) return [`It leads away from the server, to ${strayedTo}, and was not followed.`];
  const isMeant = status === undefined || (route.status === undefined ? status < 400 : status === route.status);
  return [
    ...(isMeant ? [] : [`The server answered with status ${status}.`]),
    ...(mishap ? [`It could not be photographed: ${mishap}`] : []),
    ...consoleErrors,
  ];
}

async function photograph(studio: Studio, server: URL, route: Route, size: Size): Promise<Shot> {
  const { repo, browser, config, login, timeoutMs, signal } = studio;
  const context = await browser.newContext({
    ...SIZES[size],
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
    acceptDownloads: false,
    storageState: login && loginAt(login, server),
  });
  context.setDefaultTimeout(timeoutMs);
  const page = await context.newPage();
  const watch = await watchPage(page, server.origin, config.ignoreErrors ?? []);
  const shot: Shot = { route: route.path, size, errors: [], notes: [] };
  // A script that never yields would hold `evaluate` for ever.
  const watchdog = setTimeout(() => page.close({ reason: 'it does not come to rest' }).catch(() => {}), 2 * timeoutMs);
  let mishap: string | undefined;
  try {
    const asked = new URL(server.origin + route.path);
    await page.goto(asked.href, { waitUntil: 'commit' });
    const { file, notes } = await shootOneVisit(page, route, config.masks ?? [], watch);
    shot.picture = { file: savePicture(repo, file), ...measure(file) };
    const [from, to] = [asked, new URL(page.url())].map(({ pathname }) => pathname.replace(/(?<=.)\/$/, ''));
    shot.notes = from === to ? notes : [`led to ${to}`, ...notes];
  } catch (error) {
    signal.throwIfAborted();
    const [first = '', , waitingFor = ''] = plainLines(error instanceof Error ? error.message : String(error));
    mishap = `${first.replace(/^\w+\.\w+: /, '')} ${waitingFor.trim()}`.replaceAll(server.origin, '').trim();
  } finally {
    clearTimeout(watchdog);
  }
  const visit = watch.visit();
  const errors = errorsOf(visit, route, mishap);
  await context.close();
  return { ...shot, status: visit.status, errors };
}

/** Each route at each size, in that order. */
export async function photographAll(studio: Studio, server: URL, routes: readonly Route[]): Promise<Shot[]> {
  const queue = routes.flatMap((route) => (Object.keys(SIZES) as Size[]).map((size) => ({ route, size }))).entries();
  const shots: Shot[] = [];
  const work = async () => {
    for (const [index, { route, size }] of queue) shots[index] = await photograph(studio, server, route, size);
  };
  await Promise.all(Array.from({ length: PAGES_AT_ONCE }, work));
  return shots;
}

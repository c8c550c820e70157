import { setTimeout as sleep } from 'node:timers/promises';
import type { Page, Request } from 'playwright-core';

const MOST_ERRORS = 20;
const ERROR_LENGTH = 500;
const QUIET_MS = 500;
/** A page that polls is never quiet. */
const PATIENCE_MS = 10_000;
const NEVER_END = ['eventsource', 'media'];

/** What happened to the document that a page shows now. */
export interface Visit {
  status: number | undefined;
  consoleErrors: string[];
  /** Where the page tried to go, outside the server. */
  strayedTo: string | undefined;
}

export interface Watch {
  /** A reload starts a new one, as dev servers cause while they warm up. */
  visit(): Visit;
  /** Waits until nothing has been loading for a moment, and says whether that came. */
  fallsQuiet(): Promise<boolean>;
}

/** Playwright's "networkidle" comes once a document, and so misses what scrolling starts. */
function watchTraffic(page: Page) {
  const pending = new Set<Request>();
  let busyAt = Date.now();
  const end = (request: Request) => {
    if (pending.delete(request)) busyAt = Date.now();
  };
  page.on('request', (request) => NEVER_END.includes(request.resourceType()) || pending.add(request));
  page.on('requestfinished', end).on('requestfailed', end);
  const fallsQuiet = async () => {
    busyAt = Date.now();
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline && !page.isClosed(); await sleep(50)) {
      if (pending.size === 0 && Date.now() - busyAt >= QUIET_MS) return true;
    }
    return false;
  };
  return { fallsQuiet, forget: () => pending.clear() };
}

/** Playwright's own routing does not see the steps of a redirect; the browser's protocol does. */
async function keepOnServer(page: Page, origin: string, onStray: (url: string) => void): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const { frameTree } = await session.send('Page.getFrameTree');
  session.on('Fetch.requestPaused', ({ requestId, frameId, request }) => {
    const strays = frameId === frameTree.frame.id && !request.url.startsWith(`${origin}/`);
    if (strays) onStray(request.url);
    const answer = strays
      ? session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
      : session.send('Fetch.continueRequest', { requestId });
    // The page may have been closed meanwhile.
    answer.catch(() => {});
  });
  await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
}

export async function watchPage(page: Page, origin: string, expected: readonly string[]): Promise<Watch> {
  const { fallsQuiet, forget } = watchTraffic(page);
  let visit: Visit = { status: undefined, consoleErrors: [], strayedTo: undefined };
  let documentUrl: string | undefined;
  const note = (error: string) => {
    const shown = error.replaceAll(origin, '').slice(0, ERROR_LENGTH);
    const { consoleErrors: all } = visit;
    if (all.length < MOST_ERRORS && !all.includes(shown) && !expected.some((text) => error.includes(text))) {
      all.push(shown);
    }
  };

  page.on('response', (response) => {
    if (!response.request().isNavigationRequest() || response.frame() !== page.mainFrame()) return;
    visit = { status: response.status(), consoleErrors: [], strayedTo: visit.strayedTo };
    documentUrl = response.url();
    forget();
  });
  page.on('pageerror', (error) => note(`Uncaught ${error.name || 'error'}: ${error.message}`));
  page.on('console', (message) => {
    if (message.type() !== 'error') return;
    const [text, [source]] = [message.text(), message.location().url.split('#')];
    // The browser asks for a favicon of its own accord, and the document's status is judged apart.
    const isNoFault = source === `${origin}/favicon.ico` || source === documentUrl;
    if (isNoFault && text.startsWith('Failed to load resource')) return;
    note(`Console error: ${text}${source ? ` (${source})` : ''}`);
  });
  await keepOnServer(page, origin, (url) => {
    // The query of a sign-in redirect can hold a token.
    visit.strayedTo = url.replace(/[?#].*/, '');
  });
  return { visit: () => visit, fallsQuiet };
}

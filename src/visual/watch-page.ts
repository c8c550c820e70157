import type { Page } from 'playwright-core';

const MOST_ERRORS = 20;
const ERROR_LENGTH = 500;

/** What happened to the document that a page shows now. */
export interface Visit {
  status: number | undefined;
  consoleErrors: string[];
  /** Where the page tried to go, outside the server. */
  strayedTo: string | undefined;
}

function isOn(origin: string, url: string): boolean {
  return url.startsWith(`${origin}/`);
}

/** Playwright's own routing does not see the steps of a redirect; the browser's protocol does. */
async function keepOnServer(page: Page, origin: string, onStray: (url: string) => void): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const { frameTree } = await session.send('Page.getFrameTree');
  session.on('Fetch.requestPaused', ({ requestId, frameId, request }) => {
    const strays = frameId === frameTree.frame.id && !isOn(origin, request.url);
    if (strays) onStray(request.url);
    const answer = strays
      ? session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
      : session.send('Fetch.continueRequest', { requestId });
    // The page may have been closed meanwhile.
    answer.catch(() => {});
  });
  await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
}

/** Returns a function that gives the current visit. A reload starts a new one, as dev servers cause while they warm up. */
export async function watchPage(page: Page, origin: string, expected: readonly string[]): Promise<() => Visit> {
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
  return () => visit;
}

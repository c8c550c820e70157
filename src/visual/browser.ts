import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import which from 'which';
import { Failure } from '../base/failure.ts';
import { retryAfter } from '../base/next.ts';
import { plainLines } from '../terminal/output.ts';

const ON_PATH = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome', 'chrome'];
const MAC_APPS = ['Google Chrome', 'Chromium'].flatMap((app) =>
  ['/', homedir()].map((root) => join(root, 'Applications', `${app}.app`, 'Contents', 'MacOS', app)),
);
const WINDOWS_APPS = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA']
  .flatMap((name) => process.env[name] ?? [])
  .map((root) => join(root, 'Google', 'Chrome', 'Application', 'chrome.exe'));

const NOWHERE = 'nowhere.invalid';
const QUIET = [
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  // Despite those, Chromium calls Google's account and update services. It gets a name for them that is never looked up.
  `--gaia-url=http://${NOWHERE}`,
  `--component-updater=url-source=http://${NOWHERE}`,
  `--host-resolver-rules=MAP ${NOWHERE} ~NOTFOUND`,
];
// The same page must give the same pixels, whatever was painted before and whatever the graphics card.
const REPEATABLE = ['--disable-gpu', '--disable-partial-raster', '--disable-lcd-text'];

const INSTALL =
  process.platform === 'linux' ? 'install Chromium (sudo apt-get install chromium)' : 'install Google Chrome';
const getOne = () => retryAfter(`${INSTALL} or set CHROME_PATH to one that you have`);

export function findBrowser(): string {
  const chosen = process.env.CHROME_PATH;
  const candidates = chosen ? [chosen] : [...ON_PATH, ...MAC_APPS, ...WINDOWS_APPS];
  const [found] = candidates.flatMap((candidate) => which.sync(candidate, { nothrow: true }) ?? []);
  if (found) return found;
  const cause = chosen
    ? `CHROME_PATH names ${chosen}, which is not a program.`
    : 'Screenshots need Chromium or Chrome, and this machine has neither.';
  throw new Failure('environment', cause, getOne());
}

export async function launchBrowser(): Promise<Browser> {
  const executablePath = findBrowser();
  const { chromium } = await import('playwright-core');
  try {
    return await chromium.launch({
      executablePath,
      args: [...QUIET, ...REPEATABLE],
      // Chromium refuses its sandbox to root.
      chromiumSandbox: process.getuid?.() !== 0,
      // Playwright would end the process before the servers are stopped.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    const said = plainLines(String(error)).filter((line) => !line.includes('<launching>'));
    throw new Failure('environment', `${executablePath} did not start.`, getOne(), said.slice(0, 12));
  }
}

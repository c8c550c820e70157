import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { launchBrowser } from '../../src/visual/browser.ts';
import { needs } from '../support/programs.js';
import { Sandbox } from '../support/sandbox.js';
import { server } from './apps.js';

const MARKUP = `</script><b id="made">$&'"<!--`;

function reviewPage() {
  const routes = ['/same', `/changed?${MARKUP}`];
  const pages = (colour, log) =>
    server(`({ url }) => url.startsWith('/changed') ? '<body style="background: ${colour}">${log}' : 'Same'`);
  const repo = new Sandbox().repo({
    'kernel.json': { visual: { serve: 'node server.cjs', routes }, checks: { lint: { run: 'echo "<i>" ' } } },
    'server.cjs': `${pages('red', '<script>console.error("<u>old</u>")</script>')}console.log(${JSON.stringify(MARKUP)});`,
  });
  repo.sh(`git switch -qc 'feat/<em>&amp;'`);
  repo.write({ 'server.cjs': pages('blue', ''), 'style.css': '' }).sh('kernel ship run');
  const logsTraffic = '--log-net-log="$RUNS.net" --host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE localhost"';
  repo.sandbox.bin.write({ browser: `#!/bin/sh\nexec chromium "$@" ${logsTraffic}\n` }, { mode: 0o755 });
  const { page } = repo.run('kernel visual review --json', { env: { CHROME_PATH: 'browser' } }).json;
  const asked = [...repo.read('../runs.net').matchAll(/"url":"https?:\/\/([^:/"]+)/g)].map(([, host]) => host);
  expect(new Set(asked.filter((host) => !host.endsWith('.invalid')))).toEqual(new Set(['localhost']));
  return page;
}

needs('chromium')(
  'the review page works by keyboard, on a phone and in the dark, and shows all text as text',
  async () => {
    const address = pathToFileURL(reviewPage()).href;
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const [requests, errors] = [[], []];
    page.on('request', (request) => requests.push(request.url()));
    page.on('console', (message) => errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error));
    await page.goto(address);

    expect(await page.title()).toBe('Visual review: feat/<em>&amp;');
    const titles = [`/changed?${MARKUP} mobile`, `/changed?${MARKUP} desktop`, '/same mobile', '/same desktop'];
    expect(await page.locator('.pair h3').allTextContents()).toEqual(titles);
    expect(await page.locator('#logs pre').textContent()).toContain(MARKUP);
    expect(await page.locator('.errors').first().textContent()).toContain('Before: Console error: <u>old</u>');
    expect(await page.locator('#receipt').textContent()).toMatch(/visualmissing.*lint.*passedecho "<i>"/);
    expect(await page.locator('#made, em, u, i').count()).toBe(0);

    const shown = () =>
      page
        .locator('#pair-0 img:visible')
        .evaluateAll((all) => all.map(({ alt, naturalWidth }) => naturalWidth && alt.split(':')[0]));
    expect(await shown()).toEqual(['Before', 'After']);
    await page.keyboard.press('3');
    expect(await shown()).toEqual(['The pixels that differ']);

    for (const key of ['2', 'j', 'Tab', 'End', 'ArrowLeft']) await page.keyboard.press(key);
    const clip = () => page.locator('#pair-0 .old').evaluate((layer) => getComputedStyle(layer).clipPath);
    expect(await clip()).toBe('inset(0px 1% 0px 0px)');
    await page.locator('#pair-0 .wipe').click({ position: { x: 2, y: 300 } });
    expect(await clip()).toBe('inset(0px 100% 0px 0px)');

    expect(await page.locator('#pair-2 img').isVisible()).toBe(false);
    for (const key of ['j', 'j']) await page.keyboard.press(key);
    expect(await page.locator('#pair-2 img').isVisible()).toBe(true);

    const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    expect(await background()).toBe('rgb(245, 246, 248)');
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).toBe('rgb(14, 16, 20)');

    await page.setViewportSize({ width: 320, height: 640 });
    for (const view of ['Side by side', 'Slider', 'Difference']) {
      await page.getByRole('radio', { name: view }).check();
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
    }
    expect([requests, errors]).toEqual([[address], []]);
  },
);

import fc from 'fast-check';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { parseConfig } from '../../src/project/parse-config.ts';
import { readLogin } from '../../src/visual/login.ts';
import { drawDifference, measure } from '../../src/visual/pixels.ts';
import { withPort } from '../../src/visual/serve-command.ts';
import { namePairs, pairUp } from '../../src/visual/shots.ts';
import { rewire } from '../../src/visual/wiring.ts';
import { Sandbox } from '../support/sandbox.js';

describe('routes', () => {
  const withRoutes = (...routes) => parseConfig(JSON.stringify({ visual: { serve: 'x', routes } }));
  const refusal = (...routes) => {
    try {
      withRoutes(...routes);
    } catch ({ message, details }) {
      return [message, ...details].join('\n');
    }
  };

  it.each(['pricing', 'http://example.test/', '//example.test', '/\\example.test', '/\t/example.test', ''])(
    'refuses %j',
    (route) => {
      expect(refusal(route)).toContain('must be a path');
      expect(refusal({ path: route })).toContain('must be a path');
    },
  );

  it('refuses an empty list and one past the limit', () => {
    expect(refusal()).toContain('must name a route');
    expect(refusal(...Array(101).fill('/'))).toContain('more than 100');
  });

  it('accepts only what stays on the server', () => {
    const text = fc.string({ unit: fc.constantFrom(...'/\\@:.a?#\t\n %') });
    const stays = (rest) =>
      refusal(`/${rest}`) !== undefined || new URL(`/${rest}`, 'http://app.test').host === 'app.test';
    fc.assert(fc.property(text, stays), { seed: 9, numRuns: 300 });
  });
});

it.each([
  ['npm run dev', 'vite', 'npm run dev -- --port "$PORT"'],
  ['pnpm dev', 'tsc -b && vite --port 3000', 'pnpm dev --port "$PORT"'],
  ['vite build && vite preview', '', 'vite build && vite preview --port "$PORT"'],
  ['npm run dev', 'vite --port $WEB_PORT', 'npm run dev'],
  ['npm run dev', 'next dev', 'npm run dev'],
  ['npm run dev', 'vite build && node server.js', 'npm run dev'],
  ['npm run dev', 'vite-node server.ts', 'npm run dev'],
  ['npm run constructor', '', 'npm run constructor'],
])('serves "%s" with the script "%s" as: %s', (serve, dev, expected) => {
  expect(withPort(serve, { dev })).toBe(expected);
});

it("leads a workspace's addresses to the capture's servers, and leaves the rest alone", () => {
  const api = { name: 'api', files: {}, workspace: { PORT: '20010' }, values: {}, ports: { PORT: '41001' } };
  const web = {
    name: 'web',
    files: { SELF: 'http://127.0.0.1:20000/cb', UNTOUCHED: 'http://localhost:200001' },
    workspace: { PORT: '20000', HMR: '20001', DATABASE_URL: 'postgres://localhost:5432/a', KERNEL_WORKSPACE: 'w' },
    values: { API_URL: 'http://localhost:{api.PORT}/{name}' },
    ports: { PORT: '41002', HMR: '41003' },
  };
  expect(rewire(web, [api, web])).toEqual({
    ...web.workspace,
    ...web.ports,
    SELF: 'http://127.0.0.1:41002/cb',
    API_URL: 'http://localhost:41001/w',
  });
});

describe('pixels', () => {
  function white(height, lastBlue = 255, options = {}) {
    const picture = new PNG({ width: 4, height });
    picture.data.fill(255).writeUInt8(lastBlue, picture.data.length - 2);
    return PNG.sync.write(picture, options);
  }

  it('counts the faintest change, and what only one picture has', () => {
    expect(drawDifference(white(4), white(4, 254)).changedPixels).toBe(1);
    expect(drawDifference(white(4), white(6)).changedPixels).toBe(8);
  });

  it('names a picture by what it shows', () => {
    expect(measure(white(4, 255, { deflateLevel: 0 })).pixels).toBe(measure(white(4)).pixels);
    expect(measure(white(4, 254)).pixels).not.toBe(measure(white(4)).pixels);
  });
});

describe('pairs', () => {
  const shot = { route: '/account', size: 'mobile', status: 200, picture: { pixels: 'a' }, errors: [], notes: [] };

  it('gives a route that the branch adds to the list no "before", whatever the old server answered', () => {
    expect(pairUp(shot, shot, true)).toMatchObject({ state: 'new', before: undefined });
  });

  it('never calls a page with errors identical', () => {
    const noisy = { ...shot, errors: ['Console error: x'] };
    expect(pairUp(noisy, noisy, false).state).toBe('broken');
  });

  it('says where a route really led', () => {
    const after = { ...shot, notes: ['led to /login'] };
    expect(namePairs([pairUp(shot, after, false)])).toBe('/account (led to /login) on mobile');
  });
});

it('names a saved login that is missing or of another kind, and quotes none of it', () => {
  const folder = new Sandbox().folder('app').write({ 'cookies.json': '[{ "name": "session", "value": "hush" }]' });
  expect(() => readLogin([folder.path], 'none.json')).toThrow('The saved login none.json does not exist.');
  expect(() => readLogin([folder.path], 'cookies.json')).toThrow(/^The saved login cookies.json is not a [\w -]+\.$/);
});

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, copyFileSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

const NOBODY = 65534;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A folder and a loopback port for a real server, which ends with the test. Servers refuse to run as root. */
export async function serverHome() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'kernel-server-')));
  const account = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (account.uid) chownSync(path, NOBODY, NOBODY);
  const options = { ...account, cwd: path, env: { PATH: process.env.PATH, HOME: path, USER: 'nobody' } };
  let stop = async () => {};
  onTestFinished(async () => {
    await stop();
    rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  });

  return {
    path,
    port: await freePort(),
    /** A copy of a program that the server's account can start: the original may lie in root's home. */
    program(name) {
      copyFileSync(execFileSync('sh', ['-c', 'command -v "$0"', name], { encoding: 'utf8' }).trim(), join(path, name));
      return join(path, name);
    },
    run: (program, args) => execFileSync(program, args, { ...options, encoding: 'utf8', stdio: 'pipe' }),
    /** Resolves once `probe` no longer throws. */
    async serve(program, args, probe, stopSignal = 'SIGKILL') {
      const child = spawn(program, args, options);
      const exited = once(child, 'exit');
      let log = '';
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
      stop = () => child.kill(stopSignal) && exited;
      while (child.exitCode === null) {
        try {
          return await probe();
        } catch {
          await sleep(100);
        }
      }
      throw new Error(`${program} ended:\n${log}`);
    },
  };
}

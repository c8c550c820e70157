import { fstatSync, readSync } from 'node:fs';
import { type Answer, answerHook, type Briefing } from '../agents/guard/guard.ts';
import { errorCode } from '../base/failure.ts';
import { decode } from '../base/text.ts';
import { printRaw, say } from '../terminal/output.ts';

const BRIEFING: Briefing = {
  context: async (cwd) => (await import('./briefing.ts')).contextFor(cwd),
  unfinishedTask: async (cwd) => (await import('./briefing.ts')).unfinishedTask(cwd),
};

async function readInput(): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  // At a terminal there is no hook to wait for.
  if (fstatSync(0).isCharacterDevice()) return new Uint8Array();
  // Setting up process.stdin takes milliseconds, so it serves only where the pipe does not wait for its writer.
  try {
    for (let chunk = Buffer.allocUnsafe(65_536); ; chunk = Buffer.allocUnsafe(65_536)) {
      const length = readSync(0, chunk);
      if (length === 0) break;
      chunks.push(chunk.subarray(0, length));
    }
  } catch (error) {
    if (errorCode(error) === 'EAGAIN') for await (const chunk of process.stdin) chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function answerGuard(): Promise<Answer> {
  const answer = await answerHook(decode(await readInput()), BRIEFING);
  say(answer.reason ?? []);
  return answer;
}

/** `kernel guard`. It runs before each of an agent's commands, so it loads as little as it can. */
export async function runGuard(): Promise<number> {
  const { exitCode, json } = await answerGuard();
  if (json) printRaw(`${JSON.stringify(json)}\n`);
  return exitCode;
}

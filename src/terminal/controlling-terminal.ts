import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import { type Line, render } from './output.ts';

const [KEYBOARD, SCREEN] =
  process.platform === 'win32' ? ['\\\\.\\CONIN$', '\\\\.\\CONOUT$'] : ['/dev/tty', '/dev/tty'];

export function hasControllingTerminal(): boolean {
  try {
    closeSync(openSync(KEYBOARD, 'r+'));
    return true;
  } catch {
    return false;
  }
}

/** Asks at the terminal itself, so that a pipe into stdin cannot answer. */
export function askAtTerminal(lines: readonly Line[], question: string): string {
  const keyboard = openSync(KEYBOARD, 'r+');
  const screen = openSync(SCREEN, 'r+');
  try {
    writeSync(screen, render(lines, process.stderr) + question);
    const answer = Buffer.alloc(1024);
    return answer.toString('utf8', 0, readSync(keyboard, answer)).trim();
  } finally {
    closeSync(keyboard);
    closeSync(screen);
  }
}

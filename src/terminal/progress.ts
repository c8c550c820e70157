import { formatDuration, isTerminal, type Line, say, toned } from './output.ts';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 80;

/** On a terminal, a spinner for each step under way. Everywhere, the lines of each finished step. */
export class Progress {
  readonly #startedAt = new Map<string, number>();
  #timer: NodeJS.Timeout | undefined;
  #drawnRows = 0;

  start(step: string): void {
    this.#startedAt.set(step, Date.now());
    if (isTerminal(process.stderr)) this.#timer ??= setInterval(() => this.#draw(), FRAME_MS).unref();
  }

  finish(step: string, lines: readonly Line[]): void {
    this.#startedAt.delete(step);
    this.#erase();
    say(lines);
    if (this.#startedAt.size === 0) this.stop();
  }

  stop(): void {
    this.#startedAt.clear();
    this.#erase();
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #erase(): void {
    if (this.#drawnRows === 0) return;
    process.stderr.moveCursor(0, -this.#drawnRows);
    process.stderr.clearScreenDown();
    this.#drawnRows = 0;
  }

  #draw(): void {
    this.#erase();
    // A line that wraps or scrolls away could not be erased. A terminal that does not know its size says 0.
    const [columns, rows] = [process.stderr.columns || 80, process.stderr.rows || 24];
    const frame = FRAMES.charAt(Math.floor(Date.now() / FRAME_MS) % FRAMES.length);
    const lines = [...this.#startedAt]
      .slice(0, rows - 1)
      .map(([step, since]) => [
        toned('yellow', `  ${frame} `),
        step.replace(/\s+/g, ' ').slice(0, Math.max(1, columns - 16)),
        toned('dim', ` ${formatDuration(Date.now() - since)}`),
      ]);
    say(lines);
    this.#drawnRows = lines.length;
  }
}

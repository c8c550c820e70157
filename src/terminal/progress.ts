import { formatDuration, isTerminal, type Line, render, say, toned } from './output.ts';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 80;

type Screen = ReturnType<typeof import('log-update').createLogUpdate>;

/** On a terminal, a spinner for each step under way. Everywhere, the lines of each finished step. */
export class Progress {
  readonly #startedAt = new Map<string, number>();
  #timer: NodeJS.Timeout | undefined;
  #screen: Screen | undefined;

  start(step: string): void {
    this.#startedAt.set(step, Date.now());
    if (isTerminal(process.stderr)) this.#timer ??= setInterval(() => this.#draw(), FRAME_MS).unref();
  }

  finish(step: string, lines: readonly Line[]): void {
    this.#startedAt.delete(step);
    this.#screen?.clear();
    say(lines);
    if (this.#startedAt.size === 0) this.stop();
  }

  stop(): void {
    this.#startedAt.clear();
    this.#screen?.clear();
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  async #draw(): Promise<void> {
    // Loaded at the first frame, so that a quick run never pays for it.
    const { createLogUpdate } = await import('log-update');
    if (this.#startedAt.size === 0) return;
    this.#screen ??= createLogUpdate(process.stderr, { showCursor: true });
    const frame = FRAMES.charAt(Math.floor(Date.now() / FRAME_MS) % FRAMES.length);
    const lines = [...this.#startedAt].map(([step, since]) => [
      toned('yellow', `  ${frame} `),
      step,
      toned('dim', ` ${formatDuration(Date.now() - since)}`),
    ]);
    this.#screen(render(lines, process.stderr).trimEnd());
  }
}

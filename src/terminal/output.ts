import { stripVTControlCharacters, styleText } from 'node:util';
import type { Failure } from '../base/failure.ts';
import type { Next } from '../base/next.ts';

export type Tone = 'green' | 'red' | 'yellow' | 'dim' | 'bold';
export type Span = string | { text: string; tone: Tone };
export type Line = string | Span[];

let isForMachine = false;

/** With `--json`, stdout carries one JSON value, and nothing is coloured, animated or asked. */
export function useMachineOutput(): void {
  isForMachine = true;
}

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return !isForMachine && stream.isTTY === true && process.env.TERM !== 'dumb';
}

export function toned(tone: Tone, text: string): Span {
  return { text, tone };
}

/** Names and messages come from anyone, so their control characters are shown and never sent to the terminal. */
function harmless(text: string): string {
  return text.replace(/(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

export function render(lines: readonly Line[], stream: NodeJS.WriteStream): string {
  const coloured = isTerminal(stream) && !process.env.NO_COLOR;
  const renderSpan = (span: Span) => {
    if (typeof span === 'string') return harmless(span);
    return coloured ? styleText(span.tone, harmless(span.text), { validateStream: false }) : harmless(span.text);
  };
  return lines.map((line) => `${[line].flat().map(renderSpan).join('')}\n`).join('');
}

function write(stream: NodeJS.WriteStream, content: string | Uint8Array): void {
  // A reader that left early, such as `head`, must not change the result.
  if (stream.listenerCount('error') === 0) stream.on('error', () => {});
  stream.write(content);
}

/** A command's answer, on stdout. */
export function print(lines: readonly Line[]): void {
  write(process.stdout, render(lines, process.stdout));
}

/** Stdout, byte for byte. */
export function printRaw(content: string | Uint8Array): void {
  write(process.stdout, content);
}

/** Progress, notices and refusals, on stderr. */
export function say(lines: readonly Line[]): void {
  if (lines.length > 0) write(process.stderr, render(lines, process.stderr));
}

const warned = new Set<string>();

/** Each notice is given once, however many repositories or steps of a command come upon it. */
export function warn(...notices: string[]): void {
  const fresh = notices.filter((notice) => !warned.has(notice) && warned.add(notice));
  say(fresh.map((notice) => [toned('yellow', 'kernel: '), notice]));
}

export function indent(lines: readonly string[], by = '  '): string[] {
  return lines.map((line) => (line ? by + line.replaceAll('\n', `\n${by}`) : line));
}

/** A heading with its items, or nothing where there are none. Past `most`, the rest is counted. */
export function listUnder(heading: string, items: readonly string[], most = items.length): Line[] {
  const rest = items.length > most ? [`and ${items.length - most} more; --json has all`] : [];
  return items.length > 0 ? [[toned('bold', heading)], ...indent([...items.slice(0, most), ...rest])] : [];
}

export function nextLine(next: Next): Line {
  return ['  Next: ', toned('bold', next)];
}

export function failureLines(failure: Failure): Line[] {
  return [[toned('red', 'kernel: '), failure.message], ...indent(failure.details), nextLine(failure.next)];
}

/** Another program's output as plain lines: no colours, and only the last state of a redrawn line. */
export function plainLines(output: string): string[] {
  const text = stripVTControlCharacters(output).trimEnd();
  return text ? text.split(/\r*\n/).map((line) => line.slice(line.lastIndexOf('\r') + 1)) : [];
}

export function formatDuration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

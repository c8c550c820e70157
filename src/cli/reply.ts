import type { Failure } from '../base/failure.ts';
import type { Next } from '../base/next.ts';
import { failureLines, type Line, nextLine, print, printRaw, say, warn } from '../terminal/output.ts';

/** A command's answer, for a script and for a reader. Only `main` prints it. */
export interface Reply {
  /** It is printed with `ok`, `notes` and `next`, which follow from the rest of the reply. */
  json: object;
  lines?: Line[];
  /** Printed byte for byte, in place of `lines` and `next`. */
  raw?: string | Uint8Array;
  /** What is worth knowing beside the result. It goes to stderr. */
  notes?: (string | undefined)[];
  /** Several steps are taken in order. */
  next?: Next | Next[] | undefined;
  exitCode?: number;
}

function printJson(value: object): void {
  printRaw(`${JSON.stringify(value, null, 2)}\n`);
}

export function printReply({ json, lines = [], raw, exitCode, ...reply }: Reply, asJson: boolean): void {
  const steps = [reply.next ?? []].flat();
  const notes = reply.notes?.flatMap((note) => note || []);
  warn(...(notes ?? []));
  if (asJson) {
    const [next, ...afterwards] = steps;
    printJson({
      ok: !exitCode,
      ...json,
      ...(notes && { notes }),
      ...(next && { next }),
      ...(steps[1] && { afterwards }),
    });
  } else if (raw === undefined) print([...lines, ...steps.map(nextLine)]);
  else printRaw(raw);
}

export function failureJson({ kind, message, details, next }: Failure) {
  return { kind, message, details, next };
}

export function printFailure(failure: Failure, asJson: boolean): void {
  if (asJson) printJson({ ok: false, error: failureJson(failure) });
  else say(failureLines(failure));
}

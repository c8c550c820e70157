import type { Next } from '../base/next.ts';

/** One thing that a built-in check or a message check objects to. */
export interface Finding {
  message: string;
  path?: string;
  line?: number;
  commit?: string;
  /** The command that mends it, where that is not simply an edit. */
  next?: Next;
  /** Set where no edit mends it and only a person can let it through. `subject` names the content that they allow. */
  needsPerson?: { refusal: string; subject: string };
}

export function describeFinding({ commit, path, line, message }: Finding): string {
  const place = [commit?.slice(0, 8), path && (line ? `${path}:${line}` : path)].filter(Boolean).join(' ');
  return place ? `${place}: ${message}` : message;
}

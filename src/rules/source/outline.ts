/** Offsets in a source text. */
export interface Span {
  start: number;
  end: number;
}

export interface Import extends Span {
  /** For a computed one, its fixed start followed by `*`. */
  specifier: string;
  isTypeOnly: boolean;
}

/** What the rules need to know of a source file. Each list is in the order of the text. */
export interface Outline {
  comments: Span[];
  imports: Import[];
  /** Set where the parser gave up, so that the lists say nothing. */
  error?: { offset: number; reason: string };
}

/** A word that somebody wrote as language, and not as code or a quotation. */
export interface Word {
  /** As it was typed. */
  text: string;
  lower: string;
  /** Capitalised where the sentence does not call for it, joined by hyphens, or set aside in brackets. */
  mayBeName: boolean;
}

// Ranges, since each Unicode property in a pattern takes a good part of a millisecond to compile.
const LATIN_WORD = /^(?:[a-zß-öø-ɏḀ-ỿ]|\u0307)+'?$/;
const SYMBOLS = /[\u2000-\u2bff\u3000-\u303f\ud800-\udfff\uff00-\uff20]|\ufe0f/g;
const BEYOND_LATIN = /[\u0370-\u1dff\u1f00-\uffff]+/g;
const LABELS = /^(?:\W{0,4}\[[^\]]{0,40}\]:?|\W{0,4}[\w./-]+(?:\([^)]*\))?!?[:：](?!\/)|\s*:\w+:)+/;
const QUOTED =
  /`[^`]*`|"[^"]*"|“[^“”]*”|„[^„“”]*[“”]|«[^«»]*»|「[^「」]*」|‘[^‘’]*’|<[^<>\s]*>|(?<![^\s(])'[^']*'(?![^\s.,;:)])/g;
const EDGES = /^[([{¿¡*"']+|[)\]}.,;:!?*"']+$/g;
const LONGEST_LINE = 2000;

export function isLatin(word: Word): boolean {
  return LATIN_WORD.test(word.lower);
}

export function isAccented(word: Word): boolean {
  return /[^a-z']/.test(word.lower);
}

function partsOf(token: string): string[] {
  if (/^-|[!-&(-+.-@[-`{-~]|^[a-z]{40}/.test(token)) return [];
  return token.replace(/'(?:s|t|re|ve|ll|d|m)$/i, '').split(/[-,]|(?<=')/);
}

/** The words of one line, without its leading labels, quotations, paths, flags, identifiers and acronyms. */
export function wordsOf(line: string): Word[] {
  const unquoted = line.slice(0, LONGEST_LINE).normalize().replace(LABELS, '').replace(QUOTED, ' ');
  const prose = unquoted.replaceAll('’', "'").replace(SYMBOLS, ' ').replace(BEYOND_LATIN, ' $& ');
  const tokens = prose.split(/\s+/).filter(Boolean);
  const hasOneCase = !/(?:^|\s)[a-z]{2}/.test(prose) && (tokens.length > 2 || /(?:^|\s)[A-Z]{7,}(?:\s|$)/.test(prose));
  const isShouted = hasOneCase && prose === prose.toUpperCase();
  const words: Word[] = [];
  let startsSentence = true;
  let isAside = false;
  for (const token of tokens) {
    isAside ||= token.startsWith('(') && !startsSentence;
    for (const text of partsOf(token.replace(EDGES, ''))) {
      const lower = text.toLowerCase();
      if (!text || (!isShouted && text.slice(1) !== lower.slice(1))) continue;
      const isCapitalised = text !== lower && !startsSentence && !hasOneCase;
      words.push({ text, lower, mayBeName: isCapitalised || isAside || /\w-\w/.test(token) });
      startsSentence = false;
    }
    isAside &&= !token.includes(')');
    startsSentence ||= /[.:!?]$/.test(token);
  }
  return words.filter((word) => isLatin(word) || word.lower >= '\u0370');
}

const FENCED = /^(```|~~~)[\s\S]*?(?:^\1|$(?![\s\S]))/gm;
const NOT_PROSE = /^(?:\t| {4}|\s*[>$#|+]|[\w-]+: |\w*(?:Error|Exception)\b|\(cherry picked from|This reverts commit)/;
const LONGEST_BODY = 20_000;

/** The words of each paragraph of a body, without code, trailers, logs and what a colon introduces as quoted. */
export function paragraphsOf(body: string): Word[][] {
  const paragraphs = body
    .slice(0, LONGEST_BODY)
    .replace(FENCED, '')
    .split(/\n\s*\n/);
  return paragraphs.map((paragraph, index) => {
    let isQuoted = paragraphs[index - 1]?.endsWith(':') ?? false;
    const lines = paragraph.split('\n').filter((line) => {
      const isProse = !NOT_PROSE.test(line) && (!isQuoted || /^\s*[-*] /.test(line));
      isQuoted ||= line.endsWith(':');
      return isProse;
    });
    return wordsOf(lines.join(' ').replace(/ [-*] /g, '. '));
  });
}

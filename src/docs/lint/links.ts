import { posix } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import type { PathIndex } from '../../base/path-index.ts';
import { splitFrontmatter } from '../files/frontmatter.ts';
import { type Markup, readMarkup } from '../files/markup.ts';
import type { Snapshot } from '../files/snapshot.ts';

/** All paths are from the repository's root. */
interface Link {
  path: string;
  line: number;
  written: string;
  target: string;
  anchor: string;
}

/** None for an address on the web, and for a path that leaves the repository: neither can be judged from here. */
export function resolveLink(path: string, line: number, href: string): Link[] {
  if (/^(?:[a-z][a-z0-9+.-]*:|\/\/)/i.test(href)) return [];
  const [, file = '', anchor = ''] = (/^([^?#]*)[^#]*#?(.*)$/s.exec(href) ?? []).map((part) => percentDecode(part));
  const joined = posix.join(file.startsWith('/') ? '.' : posix.dirname(path), file).replace(/\/$/, '');
  const target = file === '' ? path : joined;
  return /^\.\.?(?:\/|$)/.test(target) ? [] : [{ path, line, written: percentDecode(href), target, anchor }];
}

/** `known` has the files that are parsed already. */
export async function brokenLinks(
  links: readonly Link[],
  snapshot: Snapshot,
  index: PathIndex,
  known: ReadonlyMap<string, Markup>,
): Promise<(Link & { message: string })[]> {
  const needsHeading = ({ target, anchor }: Link) => /\.md$/i.test(target) && !/^(?:top|L\d.*|)$/.test(anchor);
  const targets = links.filter(needsHeading).map(({ target }) => target);
  const unread = [...new Set(targets)].filter((target) => !known.has(target) && index.has(target));
  const texts = await snapshot.read(unread);
  const others = new Map(unread.map((path, at) => [path, readMarkup(splitFrontmatter(texts[at] ?? '').body)]));
  let byLowerCase: Map<string, string> | undefined;

  return links.flatMap((link) => {
    const broken = (cause: string) => [{ ...link, message: `The link to ${link.written} is broken: ${cause}.` }];
    if (index.has(link.target)) {
      const anchors = needsHeading(link) && (known.get(link.target) ?? others.get(link.target))?.anchors;
      return !anchors || anchors.has(link.anchor.toLowerCase()) ? [] : broken(`${link.target} has no such heading`);
    }
    byLowerCase ??= new Map(snapshot.paths.map((path) => [path.toLowerCase(), path]));
    const twin = byLowerCase.get(link.target.toLowerCase());
    return broken(twin ? `the file is spelt ${twin}` : `git has no ${link.target}`);
  });
}

import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { isInside } from '../../base/paths.ts';
import { suggestion } from '../../base/suggest.ts';
import { type Markup, readMarkup } from '../../docs/docs.ts';
import { ADAPTER_FILE, type MarkdownFile } from './catalogue.ts';
import type { Fault } from './lint-fields.ts';

export interface Surroundings {
  /** The skills and roles that a text may refer to. */
  names: readonly string[];
  /** Whether these skills are meant for any project. */
  isGeneral: boolean;
  /** What is wrong with the `kernel` commands in a line of code. */
  commandFaults(code: string): Promise<string[]>;
}

const MOST_LINES = { skill: 500, adapter: 40 };
const MOST_CHARACTERS = 100_000;

const STEP = /^ {0,3}(?:#+ +(?:\p{L}+ )?\d+\b|\d+[.)] )/mu;
const STOP_HEADING = /stop|deten|parar|^pare|arrêt|ferma/;
const MACHINE_PATH = /(?<![\w./-])(?:\/home\/|\/Users\/|[A-Z]:\\Users\\)[\w.-]+[/\\]/g;
const SERVER = /\b[a-z][a-z+]{0,20}:\/\/\w[^\s`)>]*|\b(?:localhost|\d+\.\d+\.\d+\.\d+):\d+/g;
const SKILL_REFERENCE = /`([a-z0-9-]+)` (?:skill|role)\b/g;

/** A fault for each match that `describe` has words for. */
function matchFaults(body: string, rule: string, pattern: RegExp, describe: (text: string) => string | false): Fault[] {
  return body.split('\n').flatMap((text, at) =>
    [...text.matchAll(pattern)].flatMap(([whole, part]) => {
      const message = describe(part ?? whole);
      return message ? { rule, line: at + 1, message } : [];
    }),
  );
}

function procedureFaults(body: string, { anchors, code }: Markup): Fault[] {
  const needs = {
    'It has no numbered steps.': STEP.test(body),
    'It names no command; say which one shows that the work is done.': code.length > 0,
    'It does not say when to give up or ask; add a "## Stop when" section.': STOP_HEADING.test([...anchors].join('\n')),
  };
  return Object.entries(needs).flatMap(([message, isMet]) => (isMet ? [] : { rule: 'procedure', message }));
}

/** A skill is installed by copying its folder, and an adapter by copying its text. */
function linkFault(href: string, folder: string, isAdapter: boolean): string | undefined {
  if (/^(?:[a-z][a-z0-9+.-]*:|\/\/|#)/i.test(href)) return undefined;
  const target = resolve(folder, percentDecode(href.replace(/[?#].*/, '')));
  if (isAdapter || !isInside(target, folder)) {
    return `The link to ${href} breaks once this is installed; give the path from the repository's root, as text.`;
  }
  return existsSync(target) ? undefined : `The link to ${href} leads to no file.`;
}

function wordingFaults(body: string, { names, isGeneral }: Surroundings): Fault[] {
  const unknown = (name: string) => !names.includes(name) && `There is no skill ${name}.${suggestion(name, names)}`;
  return [
    ...matchFaults(body, 'reference', SKILL_REFERENCE, unknown),
    ...matchFaults(body, 'fact', MACHINE_PATH, (path) => `${path} is on one machine only; use a path in the project.`),
    ...matchFaults(body, 'fact', SERVER, (address) => isGeneral && `${address} belongs in a project's adapter.`),
  ];
}

/** Judges the text of a skill or an adapter. */
export async function bodyFaults({ path, body, offset }: MarkdownFile, around: Surroundings): Promise<Fault[]> {
  const isAdapter = basename(path) === ADAPTER_FILE;
  const most = MOST_LINES[isAdapter ? 'adapter' : 'skill'];
  if (!body.trim()) return [{ rule: 'procedure', message: 'It has no text.' }];
  if (body.length > MOST_CHARACTERS || body.trim().split('\n').length > most) {
    const message = `It is over ${most} lines or ${MOST_CHARACTERS} characters; move the detail to another file.`;
    return [{ rule: 'size', message }];
  }
  const markup = await readMarkup(body);
  const faults = [...(isAdapter ? [] : procedureFaults(body, markup)), ...wordingFaults(body, around)];
  for (const { text, line } of markup.placeholders) {
    faults.push({ rule: 'placeholder', line, message: `${text} is not filled in.` });
  }
  for (const { text, line } of markup.links) {
    const message = linkFault(text, dirname(path), isAdapter);
    if (message) faults.push({ rule: 'link', line, message });
  }
  for (const { text, line } of markup.code) {
    for (const message of await around.commandFaults(text)) faults.push({ rule: 'command', line, message });
  }
  return faults.map((fault) => (fault.line ? { ...fault, line: fault.line + offset } : fault));
}

import { join } from 'node:path';
import { Failure } from '../../base/failure.ts';
import { readText } from '../../base/text.ts';
import type { RepoFacts } from '../../docs/docs.ts';
import type { CheckResult } from '../../gate/gate.ts';
import { AGENTS_FILE, CLAUDE_FILE } from '../../project/docs-link.ts';
import { setJsonValue } from '../../project/edit-json.ts';
import { CONFIG_FILE, parseConfig } from '../../project/parse-config.ts';
import type { Config } from '../../project/schema.ts';
import { writeAtomic } from '../../store/files.ts';

/** What `init` means to do. Nothing is written until `apply`. */
export interface SetUp {
  shape: 'embedded' | 'satellite';
  /** The docs home's folder. */
  home: string;
  facts: RepoFacts | undefined;
  /** What is added to kernel.json. */
  config: Config;
  /** What could be added, and was not. */
  proposed: Config;
  /** The docs of the standard that are missing, by absolute path. */
  docs: { path: string; text: string }[];
  /** The other files that it writes or adds to, by absolute path. */
  others: string[];
  /** Puts kernel.json and the hooks in place. Returns the checks that are turned off because they are red today. */
  apply(): Promise<CheckResult[]>;
}

export function agentFilesIn(root: string): string[] {
  return [AGENTS_FILE, CLAUDE_FILE].map((name) => join(root, name));
}

export function readConfigIn(root: string): Config | undefined {
  const text = readText(join(root, CONFIG_FILE));
  return text === undefined
    ? undefined
    : parseConfig(text, root === process.cwd() ? CONFIG_FILE : join(root, CONFIG_FILE));
}

export function keysLacking<Keys extends object>(existing: Keys, wanted: Keys): Partial<Keys> {
  const entries = Object.entries(wanted).filter(([key, value]) => value !== undefined && !Object.hasOwn(existing, key));
  return Object.fromEntries(entries) as Partial<Keys>;
}

/** Keeps the rest of the text, comments included. */
export function withKeys(text: string, keys: object, within: string[] = []): string {
  return Object.entries(keys).reduce((edited, [key, value]) => setJsonValue(edited, [...within, key], value), text);
}

/** The text of a folder's kernel.json after an edit. It throws where that is not valid, and writes nothing. */
export function editedConfig(root: string, edit: (text: string) => string): string {
  const path = join(root, CONFIG_FILE);
  const text = edit(readText(path) ?? '{}\n');
  parseConfig(text, path);
  return text;
}

export function writeConfigIn(root: string, text: string): void {
  const path = join(root, CONFIG_FILE);
  if (text !== readText(path)) writeAtomic(path, text);
}

export function refuseOutdated(root: string, isOnRemote: boolean): void {
  if (!isOnRemote || readText(join(root, CONFIG_FILE)) !== undefined) return;
  throw new Failure(
    'usage',
    `The default branch has a ${CONFIG_FILE}, and ${root} does not.`,
    'git pull && kernel init',
  );
}

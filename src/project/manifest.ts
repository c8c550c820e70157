import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { readText } from '../base/text.ts';

/** The parts of a package.json that kernel reads. */
export interface Manifest {
  name?: string;
  packageManager?: string;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

/** Lenient, because a broken package.json is for the project's own tools to report. */
export function parseManifest(text: string | undefined): Manifest | undefined {
  return text === undefined ? undefined : (parse(text) ?? {});
}

export function readManifest(folder: string): Manifest | undefined {
  return parseManifest(readText(join(folder, 'package.json')));
}

export function dependsOn(manifest: Manifest | undefined, name: string): boolean {
  return (manifest?.dependencies?.[name] ?? manifest?.devDependencies?.[name]) !== undefined;
}

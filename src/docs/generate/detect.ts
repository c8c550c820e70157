import { basename, join } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import stacks from '../../../rules/stacks.json';
import { readText } from '../../base/text.ts';
import { classifier } from '../../gate/classify.ts';
import { moduleFinder } from '../../gate/route.ts';
import { workingFiles } from '../../git/disk.ts';
import { mainRoot, type Repo } from '../../git/repo.ts';
import { packageManager } from '../../project/detect-checks.ts';
import { dependsOn, readManifest } from '../../project/manifest.ts';

/** What a repository's own files say about it. What they do not say is empty. */
export interface RepoFacts {
  name: string;
  stack: string[];
  /** The globs that a manifest declares, and the folders that they match. */
  modules: string[];
  moduleFolders: string[];
  testFolders: string[];
  /** Globs of the folders where a slip is hard to undo. */
  sensitive: string[];
  serve: string | undefined;
  isWebApp: boolean;
  deploymentFiles: string[];
}

/** The texts at a path in a manifest. A broken manifest is for the project's own tools to report. */
function textsIn(root: string, file: string, ...keys: string[]): string[] {
  const parse: (text: string) => unknown = file.endsWith('.toml')
    ? parseToml
    : file.endsWith('.yaml')
      ? parseYaml
      : parseJson;
  try {
    const value = keys.reduce((within, key) => Object(within)[key], parse(readText(join(root, file)) ?? ''));
    return [value].flat().filter((one) => typeof one === 'string');
  } catch {
    return [];
  }
}

function declaredName(root: string): string | undefined {
  return [
    ...textsIn(root, 'package.json', 'name'),
    ...textsIn(root, 'pyproject.toml', 'project', 'name'),
    ...textsIn(root, 'pyproject.toml', 'tool', 'poetry', 'name'),
    ...textsIn(root, 'Cargo.toml', 'package', 'name'),
    ...textsIn(root, 'composer.json', 'name'),
    /^module\s+\S*?([^/\s]+)(?:\/v\d+)?\s*$/m.exec(readText(join(root, 'go.mod')) ?? '')?.[1],
  ].find((name) => name?.trim());
}

function declaredModules(root: string): string[] {
  const goWork = readText(join(root, 'go.work')) ?? '';
  const globs = [
    ...textsIn(root, 'package.json', 'workspaces'),
    ...textsIn(root, 'package.json', 'workspaces', 'packages'),
    ...textsIn(root, 'pnpm-workspace.yaml', 'packages'),
    ...textsIn(root, 'Cargo.toml', 'workspace', 'members'),
    ...textsIn(root, 'pyproject.toml', 'tool', 'uv', 'workspace', 'members'),
    ...(goWork.match(/(?<=^\s*(?:use\s+)?)\.\/\S+/gm) ?? []),
  ];
  return [...new Set(globs.map((glob) => glob.replace(/^\.\//, '').replace(/\/\*\*$/, '/*')))].filter(
    (glob) => glob !== '.',
  );
}

/** The outermost folders that hold tests and nothing else; where tests lie beside the code, their top folders. */
function testFoldersOf(files: readonly string[]): string[] {
  const classOf = classifier({});
  const folders = files
    .filter((path) => path.includes('/') && classOf(path)[0] === 'test')
    .map((path) => {
      const parents = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
      return parents.find((folder) => classOf(`${folder}/file`)[0] === 'test') ?? parents[0] ?? '';
    });
  return [...new Set(folders)].sort().slice(0, 10);
}

/** The outermost folders with a telling name and code in them. */
function sensitiveGlobsOf(files: readonly string[]): string[] {
  const classOf = classifier({});
  const named = new RegExp(`^(?:[^/]+/)*?(?:${stacks.sensitive.join('|')})/`, 'i');
  const folders = files.flatMap((path) => {
    const folder = named.exec(path)?.[0];
    return folder && classOf(path)[0] === 'code' && !/(?:^|\/)(?:node_modules|vendor)\//.test(folder) ? folder : [];
  });
  // A route such as `[locale]` is a folder's name, and no pattern.
  return [...new Set(folders)].sort().map((folder) => `${folder.replace(/[[\]{}*?!]/g, '\\$&')}**`);
}

export async function detectFacts(repo: Repo): Promise<RepoFacts> {
  const { root } = repo;
  const files = await workingFiles(repo);
  const present = new Set(files);
  const modules = declaredModules(root);
  const moduleOf = moduleFinder({ modules });
  const moduleFolders = [...new Set(files.flatMap((path) => moduleOf(path) ?? []))].sort();
  const manifests = ['.', ...moduleFolders].map((folder) => readManifest(join(root, folder)));
  const uses = (name: string) => manifests.some((manifest) => dependsOn(manifest, name));
  const stack = [
    ...Object.entries(stacks.files).filter(([file]) => present.has(file)),
    ...Object.entries(stacks.packages).filter(([name]) => uses(name)),
  ];
  const script = ['dev', 'start', 'serve'].find((name) => manifests[0]?.scripts?.[name]);
  const hasPages = stacks.web.some(uses) || (uses('vite') && present.has('index.html'));
  return {
    name: declaredName(root) ?? basename(mainRoot(repo)),
    stack: [...new Set(stack.map(([, label]) => label))],
    modules,
    moduleFolders,
    testFolders: testFoldersOf(files),
    sensitive: sensitiveGlobsOf(files),
    serve: script && `${packageManager(root)} run ${script}`,
    isWebApp: hasPages && !uses('react-native'),
    deploymentFiles: stacks.deployment.filter((path) => present.has(path)),
  };
}

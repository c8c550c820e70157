export const INDEX = 'README.md';
export const INVENTORY = 'product/inventory.md';
export const REPO_MAP = 'references/repo-map.md';
export const DEPLOYMENT = 'references/deployment.md';
export const MISTAKES = 'memory/mistakes/';
export const SESSIONS = 'sessions/';
export const HANDOFFS = 'handoffs/';

/** Marks what only a person can know. */
export const OPEN_QUESTION = 'NEEDS_HUMAN_INPUT';

/** The docs about the whole project. */
export const PROJECT_DOCS = [
  INDEX,
  'product/vision.md',
  'product/scope.md',
  'product/roadmap.md',
  INVENTORY,
  'architecture/overview.md',
  'architecture/decisions.md',
  'context/conventions.md',
  'context/current-state.md',
  'context/known-issues.md',
  'references/critical-flows.md',
  'plans/TEMPLATE.md',
  'sessions/TEMPLATE.md',
  'handoffs/TEMPLATE.md',
  'memory/recurring-mistakes.md',
  'memory/change-notes.md',
];

/** The docs about one code repository. A docs repository has them in each repository's folder. */
export const REPO_DOCS = [
  'architecture/modules.md',
  'architecture/dependencies.md',
  'context/tech-stack.md',
  REPO_MAP,
  'references/key-files.md',
  DEPLOYMENT,
];

/** What paths in a docs home mean depends on this much of it. */
export interface Shape {
  shape: 'embedded' | 'satellite';
  repos: readonly { name: string }[];
}

export function folderOf(repo: string | undefined): string {
  return repo === undefined ? '' : `${repo}/`;
}

export function standardPaths({ shape, repos }: Shape): string[] {
  const folders = shape === 'embedded' ? [''] : repos.map(({ name }) => folderOf(name));
  return [...PROJECT_DOCS, ...folders.flatMap((folder) => REPO_DOCS.map((path) => folder + path))];
}

/** Tasks, decisions and skills have formats and checks of their own. */
export function isForeign(path: string): boolean {
  return /^(?:tasks|decisions|skills)\/|^(?:AGENTS|CLAUDE)(?:\.\w+)?\.md$|(?:^|\/)(?:\.|node_modules\/)/.test(path);
}

/** Paths are given from the docs home. */
export function isDocPath(path: string): boolean {
  return /\.(?:md|markdown)$/i.test(path) && !isForeign(path);
}

export function isTemplate(path: string): boolean {
  return /(?:^|\/)_?template\.md$/i.test(path);
}

/** Records pile up day by day, so the index leaves them out and two branches never meet in it. */
export function isRecord(path: string): boolean {
  return ['plans/', SESSIONS, HANDOFFS, MISTAKES].some((folder) => path.startsWith(folder)) && !isTemplate(path);
}

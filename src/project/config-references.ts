import { isAbsolute, posix } from 'node:path';
import { suggestion } from '../base/suggest.ts';
import type { CheckConfig, Config } from './schema.ts';

export interface ConfigFault {
  path: (string | number)[];
  mend: string;
}

const BUILT_IN_CLASSES = ['docs', 'test', 'config', 'ui', 'code', 'sensitive'];
const BUILT_IN_CHECKS = ['diff', 'rules', 'docs', 'review', 'plan', 'visual'];

function leadsBackTo(start: string, checks: Record<string, CheckConfig>): boolean {
  const reached = new Set(checks[start]?.needs);
  for (const name of reached) for (const need of checks[name]?.needs ?? []) reached.add(need);
  return reached.has(start);
}

function* checkFaults(name: string, check: CheckConfig, config: Config): Generator<ConfigFault> {
  const checks = config.checks ?? {};
  const classes = [...BUILT_IN_CLASSES, ...Object.keys(config.classes ?? {})];
  const at = (...path: (string | number)[]) => ['checks', name, ...path];

  if (BUILT_IN_CHECKS.includes(name)) yield { path: at(), mend: `"${name}" is a built-in check; choose another name` };
  if (check.on && check.files) yield { path: at('on'), mend: 'a check takes "on" or "files"; remove one' };
  if ((check.on ?? check.files)?.length === 0) {
    yield {
      path: at(check.on ? 'on' : 'files'),
      mend: 'nothing would select this check; to turn it off, write "enabled": false',
    };
  }
  if (check.inputs?.length === 0) yield { path: at('inputs'), mend: 'no change would void its pass; name its inputs' };
  if (check.cwd && (isAbsolute(check.cwd) || posix.normalize(check.cwd).split('/')[0] === '..')) {
    yield { path: at('cwd'), mend: "cwd must be a folder in the repository, given from the repository's root" };
  }
  const quoted = check.run.match(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/g) ?? [];
  if (quoted.some((part) => part.includes('{files}') && part.slice(1, -1) !== '{files}')) {
    yield { path: at('run'), mend: '{files} stands for whole arguments; move it out of the quoted text' };
  }
  for (const [index, wanted] of (check.on ?? []).entries()) {
    if (classes.includes(wanted)) continue;
    yield { path: at('on', index), mend: `there is no class "${wanted}".${suggestion(wanted, classes)}` };
  }
  for (const [index, need] of (check.needs ?? []).entries()) {
    const path = at('needs', index);
    if (!Object.hasOwn(checks, need)) {
      yield { path, mend: `there is no check "${need}".${suggestion(need, Object.keys(checks))}` };
    } else if (check.fix && !checks[need]?.fix) {
      yield { path, mend: `fixers run first, so "${name}" can only need another fixer` };
    } else if (checks[need]?.enabled === false && check.enabled !== false) {
      yield { path, mend: `"${need}" is turned off; turn it on or remove it here` };
    }
  }
  if (leadsBackTo(name, checks)) yield { path: at('needs'), mend: `"${name}" needs itself; break the cycle` };
}

/** What the schema cannot see: names that point nowhere, and keys that contradict each other. */
export function referenceFaults(config: Config): ConfigFault[] {
  const inChecks = (checks: Config['checks'], within: Config) =>
    Object.entries(checks ?? {}).flatMap(([name, check]) => [...checkFaults(name, check, within)]);
  const inRepos = Object.entries(config.repos ?? {}).flatMap(([name, own]) =>
    inChecks(own.checks, { ...config, ...own }).map((fault) => ({ ...fault, path: ['repos', name, ...fault.path] })),
  );
  const bothShapes = { path: ['docs'], mend: 'with "repos" the whole repository is the docs home; remove "docs"' };
  return [...inChecks(config.checks, config), ...inRepos, ...(config.docs && config.repos ? [bothShapes] : [])];
}

import { isBuiltin } from 'node:module';
import { globTest } from '../../base/glob.ts';
import type { RuleNamed } from '../../project/schema-rules.ts';
import type { Finding } from '../finding.ts';
import { addedSources } from '../source/added-sources.ts';
import { JAVASCRIPT } from '../source/languages.ts';
import { type Layout, readLayout, splitSpecifier } from '../source/manifests.ts';
import { newOffences } from '../source/offences.ts';
import { resolveImport, type Target } from '../source/resolve-import.ts';
import type { Subject } from '../subject.ts';

const layouts = new WeakMap<Subject['change'], Promise<Layout>>();

function layoutOf({ repo, change }: Subject): Promise<Layout> {
  const layout = layouts.get(change) ?? readLayout(repo, change.tree);
  layouts.set(change, layout);
  return layout;
}

/** The names that a package goes by: `fs/promises` is also `fs`, `node:fs` and `node:fs/promises`. */
function packageNames(specifier: string): string[] {
  const bare = specifier.replace(/^node:/, '');
  const names = [bare, splitSpecifier(bare)[0]];
  return isBuiltin(specifier) ? [...names, ...names.map((name) => `node:${name}`)] : names;
}

function targetTest(globs: readonly string[]): (target: Target) => boolean {
  const matchesPath = globTest(globs);
  // From the start only, so that "express" is neither `@types/express` nor `src/express.ts`.
  const matchesWhole = globTest(globs.map((glob) => (/^\.?\//.test(glob) ? glob : `/${glob}`)));
  return ({ paths, packageName }) =>
    paths.some((path) => matchesPath(path) || matchesWhole(path.replace(/\.\w+$/, ''))) ||
    (packageName !== undefined && packageNames(packageName).some(matchesWhole));
}

export async function imports(rule: RuleNamed<'imports'>, subject: Subject): Promise<Finding[]> {
  const listed = rule.forbid.filter((glob) => !glob.startsWith('!'));
  const isListed = listed.length > 0 ? targetTest(listed) : () => true;
  const isException = targetTest(rule.forbid.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  const findings: Finding[][] = [];
  const isScript = (path: string) => JAVASCRIPT.files.test(path);
  for await (const batch of addedSources(subject, rule.files, isScript, { arrivalsAreNew: true })) {
    const layout = await layoutOf(subject);
    const found = await newOffences(subject, batch, ({ path }, outline) =>
      outline.imports.flatMap(({ specifier, isTypeOnly, start, end }) => {
        if (isTypeOnly && rule.allowTypes) return [];
        const target = resolveImport(layout, path, specifier);
        if (!isListed(target) || isException(target)) return [];
        const reached = target.paths[0] ?? target.packageName ?? specifier;
        const message = `${rule.message ?? 'This import crosses a boundary.'} (imports ${reached})`;
        return { start, end, identity: reached, message };
      }),
    );
    findings.push(found);
  }
  return findings.flat();
}

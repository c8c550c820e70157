import { basename, join, resolve } from 'node:path';
import { isFolder } from '../../../base/paths.ts';
import type { Call } from './call.ts';
import { writtenByCode } from './foreign-code.ts';
import { Options } from './options.ts';

export interface Write {
  /** As typed: it may be relative, or a glob. */
  path: string;
  /** All that lies below it goes too. */
  isWhole: boolean;
}

const REMOVERS = /^(?:rm|rmdir|unlink|shred|trash|trash-put|rimraf|del|remove-item)$/;
const EDITORS = /^(?:tee|touch|truncate|sponge|patch|ed|ex|vim?|nvim|nano|emacs|(?:set|add|clear)-content|out-file)$/;
const MODE_CHANGERS = /^(?:chmod|chown|chattr|chflags|setfacl)$/;
const COPIERS = /^(?:cp|mv|ln|install|rsync|copy-item|move-item|rename-item)$/;
const OUTPUT_OPTIONS = new Map([
  ['curl', '-o --output'],
  ['wget', '-O --output-document -P'],
  ['sort', '-o --output'],
  ['unzip', '-d'],
]);

const files = (paths: readonly string[]) => paths.map((path) => ({ path, isWhole: false }));
const wholes = (paths: readonly string[]): Write[] => paths.map((path) => ({ path, isWhole: true }));

function copiedTo({ program, args, cwd }: Call): Write[] {
  const options = new Options(args, { valued: '-t --target-directory -m --mode --exclude' });
  const sources = [...options.operands];
  const target = options.values('-t --target-directory')[0] ?? sources.pop() ?? '';
  const place = resolve(cwd, target);
  const isIntoFolder = target.endsWith('/') || isFolder(place);
  const names = isIntoFolder ? sources.map((source) => basename(source)).filter((name) => name !== '.') : [];
  const moved = /^(?:mv|move|rename)/.test(program) ? sources : [];
  return [...files([target]), ...wholes([...names.map((name) => join(target, name)), ...moved])];
}

function editedInPlace({ program, args }: Call): string[] {
  const options = new Options(args, { valued: '-e --expression -f --file', attached: '-i' });
  if (!options.has('-i --in-place --inplace')) return [];
  const scriptIsOperand = program.endsWith('sed') && !options.has('-e --expression -f --file');
  return options.operands.filter(Boolean).slice(scriptIsOperand ? 1 : 0);
}

/** The files that a patch in Codex's format adds, changes, moves or deletes. */
export function patchedPaths(patch: string): string[] {
  return [...patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm)].map(([, path = '']) =>
    path.trim(),
  );
}

function writtenByProgram(call: Call): Write[] {
  const { program, args } = call;
  const valued = OUTPUT_OPTIONS.get(program);
  const options = new Options(args, { valued });
  if (valued) return files(options.values(valued));
  if (REMOVERS.test(program)) return wholes(options.operands);
  if (EDITORS.test(program) || MODE_CHANGERS.test(program)) return files(options.operands);
  if (COPIERS.test(program)) return copiedTo(call);
  if (program === 'dd') return files(args.flatMap((arg) => /^of=(.*)/.exec(arg)?.[1] ?? []));
  if (program === 'apply_patch') return files(patchedPaths([...args, call.input].join('\n')));
  if (program === 'tar' && /^(?:-?[a-z]*x|--extract)/.test(args[0] ?? '')) {
    return files(new Options(args, { valued: '-C --directory' }).values('-C --directory'));
  }
  return files([
    ...(/^(?:g?sed|g?awk|perl|ruby|yq)$/.test(program) ? editedInPlace(call) : []),
    ...writtenByCode(call),
  ]);
}

/** What a call creates, changes or removes, as far as its text tells. */
export function writtenPaths(call: Call): Write[] {
  return [...files(call.outputs), ...writtenByProgram(call)];
}

import type { CommandLine } from '../../../base/next.ts';
import { shellQuote } from '../../../base/text.ts';
import { type Call, callOf, nameAndValue, within } from '../shell/call.ts';
import { Options, type Syntax } from '../shell/options.ts';
import { readScript } from '../shell/read-script.ts';
import { judgeFetch, judgeFetchRefspec, judgePush, judgeRefUpdate, PUSH_VALUES } from './git-refs.ts';
import { skipsHooks } from './objection.ts';
import type { Scene } from './scene.ts';
import { isHookSetting, refuseHookSwitches } from './variables.ts';

const MERGE: Syntax = { valued: '-m --message -F --file -s --strategy -X --strategy-option', attached: '-S' };
/** The commands that run hooks, with the options whose value could be mistaken for a flag. */
const HOOKED = new Map<string, Syntax>(
  Object.entries({
    commit: {
      valued: '-m --message -F --file -C --reuse-message -c --reedit-message -t --template --author --date --trailer',
      attached: '-u -S',
    },
    push: { valued: PUSH_VALUES },
    rebase: { valued: '-x --exec --onto -s -X', attached: '-S' },
    am: { attached: '-S' },
    merge: MERGE,
    pull: MERGE,
    revert: MERGE,
    'cherry-pick': MERGE,
  }),
);
const PLUMBING = new Map<string, CommandLine>([
  ['commit-tree', 'git commit'],
  ['fast-import', 'git commit'],
  ['send-pack', 'git push'],
  ['http-push', 'git push'],
  ['receive-pack', 'git push'],
]);
/** No alias can have these names, so git need not be asked. */
const BUILT_IN =
  `add apply archive bisect blame branch cat-file check-ignore checkout cherry clean clone config describe diff
  diff-tree fetch for-each-ref format-patch fsck gc grep hash-object help init lfs log ls-files ls-remote ls-tree
  merge-base mv notes range-diff reflog remote reset restore rev-list rev-parse rm shortlog show show-ref
  sparse-checkout stash status submodule switch symbolic-ref tag update-index update-ref version worktree`.split(/\s+/);

function aliasCalls(definition: string, args: readonly string[], call: Call): Call[] {
  const script = definition.startsWith('!') ? definition.slice(1) : `git ${definition}`;
  return readScript([script, ...args.map(shellQuote)].join(' '), call);
}

/** Returns what the setting would run, where it defines an alias. */
function judgeSetting(key: string, value: string, call: Call): Call[] {
  if (isHookSetting(key)) throw skipsHooks(`Changing ${key}`, 'kernel doctor');
  const remote = /^remote\.(.+)\.fetch$/i.exec(key)?.[1];
  if (remote) judgeFetchRefspec(remote, value);
  return /^alias\./i.test(key) ? aliasCalls(value, [], call) : [];
}

function judgeConfig(call: Call): Call[] {
  const options = new Options(call.args, { valued: '-f --file --blob --type --default --comment --value' });
  const verb = /^[a-z-]+$/.test(options.operands[0] ?? '') && options.operands.length > 1 ? options.operands[0] : '';
  const isSection = options.has('--remove-section --rename-section') || verb?.endsWith('-section');
  if (isSection) {
    for (const name of options.operands) judgeSetting(`${name}.hooksPath`, '', call);
    return [];
  }
  if (options.has('-e --edit') || options.operands[0] === 'edit') return [callOf(['vi', '.git/config'], call)];
  const [key = '', value] = options.operands.slice(verb ? 1 : 0);
  const reads = verb === 'get' || options.has('--get --get-all --get-regexp --get-urlmatch');
  const writes = value !== undefined || verb === 'unset' || options.has('--unset --unset-all');
  return writes && !reads ? judgeSetting(key, value ?? '', call) : [];
}

function noteSwitch({ args, cwd }: Call, scene: Scene): void {
  const creating = '-b -B -c -C --create --orphan';
  const options = new Options(args, { valued: creating });
  const isOfFiles =
    args.includes('--') || options.operands.length > 1 || /^\.|\.[a-z]+$/.test(options.operands[0] ?? '');
  const branch = options.values(creating)[0] ?? (isOfFiles ? undefined : options.operands[0]);
  if (branch) scene.noteSwitch(cwd, branch);
}

async function judgeSubcommand(command: string, call: Call, scene: Scene): Promise<Call[]> {
  const syntax = HOOKED.get(command);
  const options = new Options(call.args, syntax);
  const [verb, ...rest] = options.operands;
  if (syntax) {
    if (options.has(command === 'commit' || command === 'am' ? '--no-verify -n' : '--no-verify')) {
      throw skipsHooks(command === 'commit' ? '--no-verify (-n)' : '--no-verify');
    }
    refuseHookSwitches(call);
  }
  const porcelain = PLUMBING.get(command);
  if (porcelain) throw skipsHooks(`git ${command}`, porcelain);
  if (command === 'push') await judgePush(call, scene);
  if (command === 'fetch' || command === 'pull') judgeFetch(call);
  if (command === 'update-ref' || command === 'symbolic-ref') await judgeRefUpdate(call, scene, command);
  if (command === 'switch' || command === 'checkout') noteSwitch(call, scene);
  if (command === 'config') return judgeConfig(call);
  if ((command === 'rm' || command === 'mv') && !options.has('--cached'))
    return [callOf([command, ...call.args], call)];
  if (command === 'rebase') return options.values('-x --exec').flatMap((script) => readScript(script, call));
  if (command === 'submodule' && verb === 'foreach') {
    return readScript(call.args.slice(call.args.indexOf(rest[0] ?? '')).join(' '), call);
  }
  if (command === 'bisect' && verb === 'run') return [callOf(call.args.slice(1), call)];
  return [];
}

/** Judges one git command, and returns the calls that it makes in turn. */
export async function judgeGit(outer: Call, scene: Scene): Promise<Call[]> {
  const valued = '-C -c --git-dir --work-tree --namespace --config-env --attr-source';
  const globals = new Options(outer.args, { valued, stopsAtOperand: true });
  const [command = '', ...args] = globals.operands;
  const call = within({ ...outer, args }, ...globals.values('-C'));
  const settings = globals.values('-c --config-env').map(nameAndValue);
  const defined = settings.flatMap(([key, value]) => judgeSetting(key, value, call));
  if (args[0] === '--help' || args[0] === '-h') return [];

  const isBuiltIn = !command || BUILT_IN.includes(command) || HOOKED.has(command) || PLUMBING.has(command);
  if (isBuiltIn) return [...defined, ...(await judgeSubcommand(command, call, scene))];
  const alias = settings.find(([key]) => key === `alias.${command}`)?.[1] ?? (await scene.alias(call.cwd, command));
  return alias ? aliasCalls(alias, args, call) : [];
}

import { AGENT_VARIABLES } from '../../../approval/agent-variables.ts';
import { retryAfter } from '../../../base/next.ts';
import type { Call } from '../shell/call.ts';
import { objection, skipsHooks } from './objection.ts';

/** Variables with which git or a hook manager skips hooks, and the values that do so. */
const HOOK_SWITCHES = Object.entries({
  HUSKY: /^0$/,
  HUSKY_SKIP_HOOKS: /./,
  LEFTHOOK: /^(?:0|false)$/,
  LEFTHOOK_EXCLUDE: /./,
  SKIP_SIMPLE_GIT_HOOKS: /./,
  OVERCOMMIT_DISABLE: /./,
  GIT_REFLOG_ACTION: /./,
  GIT_COMMON_DIR: /./,
  GIT_CONFIG_PARAMETERS: /hookspath|include/i,
  KERNEL_HOOK: /./,
  KERNEL_CALLER: /./,
  KERNEL_NODE: /./,
  KERNEL_CHECK: /./,
});

/** For a git command that runs hooks, and for an export, which later commands may inherit. */
export function refuseHookSwitches({ env, program }: Call): void {
  // pre-commit's switch has too common a name to mean anything away from git.
  const switches = program === 'git' ? [...HOOK_SWITCHES, ['SKIP', /./] as const] : HOOK_SWITCHES;
  const name =
    switches.find(([name, value]) => value.test(env[name] ?? ''))?.[0] ??
    Object.keys(env).find((name) => name.startsWith('GIT_CONFIG_KEY_') && isHookSetting(env[name] ?? ''));
  if (name) throw skipsHooks(`${name}=${env[name]}`);
}

/** Git's settings that choose the hooks or the policy. */
export function isHookSetting(key: string): boolean {
  return /^(?:core\.hookspath$|include\.|includeif\.|hook\.|kernel\.)/i.test(key);
}

export function judgeVariables(call: Call): void {
  const hidden = AGENT_VARIABLES.find((name) => call.env[name] === '');
  if (hidden) {
    throw objection(`${hidden} tells kernel that an agent is at work, so it stays set.`, retryAfter('leave it set'));
  }
  if (call.program === 'export') refuseHookSwitches(call);
}

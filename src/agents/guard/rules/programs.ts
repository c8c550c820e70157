import { retryAfter } from '../../../base/next.ts';
import { shellQuote } from '../../../base/text.ts';
import type { Call } from '../shell/call.ts';
import { Options } from '../shell/options.ts';
import { objection, skipsHooks } from './objection.ts';
import type { Scene } from './scene.ts';

const PERSONS_COMMANDS = ['override', 'approve', 'accept', 'reject', 'uninstall-hooks'];
const PERSONS_FLAGS = /^--(?:override|codex-?sandbox)(?:=|$)/i;

function judgeKernel({ args }: Call): void {
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const [command = ''] = new Options(own, { valued: '-C' }).operands;
  if (own.includes('--help') || own.includes('-h')) return;
  if (command === 'hook') throw objection('Only git starts kernel hook.', 'kernel ship run');
  if (PERSONS_COMMANDS.includes(command) || own.some((arg) => PERSONS_FLAGS.test(arg))) {
    const typed = args.map(shellQuote).join(' ');
    throw objection('Only a person can do this.', `say why it is needed, then ask a person to run: kernel ${typed}`);
  }
}

async function judgeForge({ args, cwd }: Call, scene: Scene): Promise<void> {
  const options = new Options(args, { valued: '-X --method -f -F --field --raw-field -H --header -q --jq -R --repo' });
  const [command, target = ''] = options.operands;
  if (command === 'pr' && target === 'merge' && options.has('--admin')) {
    throw objection(
      "--admin merges past the forge's required checks.",
      retryAfter('wait for the checks and leave --admin out'),
    );
  }
  const method = options.values('-X --method')[0] ?? (options.has('-f -F --field --raw-field') ? 'POST' : 'GET');
  if (command !== 'api' || method.toUpperCase() === 'GET') return;
  if (/\/(?:protection|rulesets|protected_branches)\b/.test(target)) {
    throw objection(
      "Only a person changes the forge's branch protection.",
      'tell a person what should change there, then: kernel doctor',
    );
  }
  const branch = /\/git\/refs\/heads\/(.+)/.exec(target)?.[1];
  if (branch) await scene.refuseIfProtected(cwd, [branch], "The forge's API");
}

/** The rules for programs other than git. */
export async function judgeProgram(call: Call, scene: Scene): Promise<void> {
  const { program, args } = call;
  if (program === 'kernel') judgeKernel(call);
  if (program === 'gh' || program === 'glab') await judgeForge(call, scene);
  if (program === 'hook' && /^(?:pre-|commit-msg|prepare-)/.test(args[0] ?? ''))
    judgeKernel({ ...call, args: ['hook'] });
  if (['lefthook', 'pre-commit', 'prek', 'husky'].includes(program) && args[0] === 'uninstall') {
    throw skipsHooks(`${program} uninstall`, 'kernel doctor');
  }
  const removes = args.some((arg) => /^(?:uninstall|remove|rm|un|unlink)$/.test(arg));
  if (/^(?:p?npm|yarn|bun)$/.test(program) && removes && args.includes('kernel-gate')) {
    throw skipsHooks('Removing kernel', 'kernel doctor');
  }
  if (
    /^(?:claude|codex)$/.test(program) &&
    /disableAllHooks|hooks ?= ?false|disable (?:codex_)?hooks/.test(args.join(' '))
  ) {
    throw objection(
      "This turns the client's hooks off, and the guard with them.",
      retryAfter('leave that setting out'),
    );
  }
}

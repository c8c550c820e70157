import { asFailure, EXIT, Failure } from '../base/failure.ts';
import { startedAs } from '../base/next.ts';
import { version } from '../base/package.ts';

type Handler = (args: readonly string[]) => Promise<void>;

const afterPull = async () => (await import('./after-pull.ts')).afterPull;

// Each hook loads only its own code, since start-up is most of what a commit costs.
const HANDLERS: Record<string, () => Promise<Handler>> = {
  'pre-commit': async () => (await import('./pre-commit.ts')).preCommit,
  'prepare-commit-msg': async () => (await import('./prepare-commit-msg.ts')).prepareCommitMsg,
  'commit-msg': async () => (await import('./commit-msg.ts')).commitMsg,
  'pre-push': async () => (await import('./pre-push.ts')).prePush,
  'post-merge': afterPull,
  'post-rewrite': afterPull,
  // These are not git's: the shim asks for them.
  'lint-staged': async () => (await import('./lint-staged.ts')).lintStaged,
  refresh: async () => (await import('./refresh.ts')).refresh,
};

export const GATE_HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg', 'pre-push'];
/** These follow a pull, and refuse nothing. */
export const PULL_HOOKS = ['post-merge', 'post-rewrite'];
export const PROBE_ANSWER = 'git reaches kernel';

/** Returns the exit code. Whatever goes wrong refuses the commit or push. */
export async function runHook(name: string, args: readonly string[]): Promise<number> {
  startedAs(name === 'pre-push' ? 'git push' : PULL_HOOKS.includes(name) ? 'git pull' : 'git commit');
  try {
    // A probe refuses too, so that its variable is no way around the gate.
    if (process.env.KERNEL_PROBE) throw new Failure('refused', `${PROBE_ANSWER} ${version}`, 'unset KERNEL_PROBE');
    const load = HANDLERS[name];
    if (!load) throw new Failure('usage', `kernel has no hook "${name}".`, 'kernel install-hooks');
    await (await load())(args);
    return EXIT.done;
  } catch (error) {
    const failure = asFailure(error);
    const { failureLines, say } = await import('../terminal/output.ts');
    say(failureLines(failure));
    return EXIT[failure.kind];
  }
}

import { spawnSync } from 'node:child_process';
import { GRANT_MINUTES, grantOverride, lastRefusedAttempt, requireReason } from '../../approval/overrides.ts';
import { requirePerson } from '../../approval/person.ts';
import { OVERRIDE_COMMAND } from '../../approval/refusal.ts';
import { EXIT, Failure } from '../../base/failure.ts';
import { defineCommand, repoHere } from '../command.ts';
import { oneValue, passedOn, textOption } from '../options.ts';

/** The person's own command, at their terminal. Its stdout goes to stderr where stdout is kept for JSON. */
function runAsTyped([program = '', ...args]: readonly string[], keepsStdout: boolean): number {
  const { status, error } = spawnSync(program, args, { stdio: ['inherit', keepsStdout ? 2 : 'inherit', 'inherit'] });
  if (error) throw new Failure('usage', `${program} could not be started.`, `${OVERRIDE_COMMAND} -- git <command>`);
  return status === 0 ? EXIT.done : EXIT.refused;
}

export default defineCommand({
  options: (parser) =>
    parser
      .usage('\nWith "-- git ...", it runs that command. Without, it lifts the last refusal, for the next attempt.')
      .option('reason', { ...textOption('Why; it is recorded and listed in the seal'), demandOption: true })
      .option('refusal', oneValue('Which one to lift, where there are several; default: the first')),
  async run({ reason, refusal, json, ...args }) {
    requirePerson(OVERRIDE_COMMAND);
    requireReason(reason);
    const repo = await repoHere();
    const command = passedOn(args);
    const run = () => runAsTyped(command, json === true);

    // The command runs first, so that the person is shown the very refusal that they lift.
    const startedAt = Date.now();
    const firstExit = command.length > 0 ? run() : undefined;
    const attempt = lastRefusedAttempt(repo);
    if (firstExit !== undefined && (firstExit === EXIT.done || !attempt || attempt.at < startedAt)) {
      return {
        json: {},
        lines: ['kernel refused nothing, so nothing was overridden.'],
        exitCode: firstExit,
      };
    }
    if (!attempt)
      throw new Failure('usage', 'No attempt was refused in this worktree.', `${OVERRIDE_COMMAND} -- git <command>`);

    const granted = await grantOverride(repo, attempt, reason, refusal);
    if (command.length === 0) {
      return {
        json: { granted },
        lines: [`Granted for ${GRANT_MINUTES} minutes.`],
        next: attempt.retry,
      };
    }
    const exitCode = run();
    return { json: { granted }, exitCode };
  },
});

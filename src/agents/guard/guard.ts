import { asFailure, EXIT } from '../../base/failure.ts';
import { locateRepo } from '../../git/locate.ts';
import { failureLines, type Line } from '../../terminal/output.ts';
import { logOpenings } from '../usage/hook-log.ts';
import { type HookEvent, readEvent } from './event.ts';
import { judgeCommand, judgeEdit } from './judge.ts';
import { mark, takeMark } from './marks.ts';

/** What the guard passes on from the rest of kernel. Each gives undefined where there is nothing to say. */
export interface Briefing {
  context(cwd: string): Promise<string | undefined>;
  unfinishedTask(cwd: string): Promise<{ id: string; reminder: string } | undefined>;
}

export interface Answer {
  exitCode: number;
  /** For stdout. Cursor needs an object every time; to the others, silence is consent. */
  json?: object | undefined;
  /** For stderr. */
  reason?: Line[];
}

/** To all three clients, any other failure lets the action run. */
const BLOCK = 2;

async function beforeTool({ client, command, writes, cwd }: HookEvent): Promise<Answer> {
  try {
    if (command) await judgeCommand(command, cwd);
    await judgeEdit(writes, cwd);
    return { exitCode: EXIT.done, json: client === 'cursor' ? { permission: 'allow' } : undefined };
  } catch (error) {
    const failure = asFailure(error);
    const denial = {
      permission: 'deny',
      user_message: `kernel: ${failure.message}`,
      agent_message: [failure.message, ...failure.details, `Next: ${failure.next}`].join('\n'),
    };
    return { exitCode: BLOCK, json: client === 'cursor' ? denial : undefined, reason: failureLines(failure) };
  }
}

function needsContext({ client, moment, session }: HookEvent): boolean {
  if (client !== 'cursor') return moment === 'start';
  // Cursor has no event after a compaction, so the context goes with the next tool's result.
  if (moment === 'compaction') mark('compacted', session);
  if (moment === 'after-tool') return takeMark('compacted', session);
  // It also runs Claude Code's hooks, so each event arrives twice.
  return moment === 'start' && (!session || mark('started', session));
}

async function brief(event: HookEvent, briefing: Briefing): Promise<object | undefined> {
  const { client, moment, session, cwd } = event;
  if (!locateRepo(cwd)) return undefined;
  if (moment === 'stop' && !event.mustLetStop) {
    const task = await briefing.unfinishedTask(cwd);
    if (!task || !mark('reminded', session, task.id)) return undefined;
    return client === 'cursor' ? { followup_message: task.reminder } : { decision: 'block', reason: task.reminder };
  }
  const context = needsContext(event) && (await briefing.context(cwd));
  if (!context) return undefined;
  if (client === 'cursor') return { additional_context: context };
  return { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: context } };
}

/** Answers one call of a client's hook. A fault blocks a tool call, and never holds up anything else. */
export async function answerHook(payload: string, briefing: Briefing): Promise<Answer> {
  let event: HookEvent | undefined;
  const quiet = () => (event?.client === 'cursor' ? {} : undefined);
  try {
    event = readEvent(payload);
    logOpenings(event);
    if (event.moment === 'before-tool') return await beforeTool(event);
    return { exitCode: EXIT.done, json: (await brief(event, briefing)) ?? quiet() };
  } catch (error) {
    return { exitCode: event ? EXIT.refused : BLOCK, json: quiet(), reason: failureLines(asFailure(error)) };
  }
}

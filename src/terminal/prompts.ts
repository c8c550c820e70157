import { Failure } from '../base/failure.ts';
import { thisCommand } from '../base/next.ts';
import { isTerminal } from './output.ts';

export function canAsk(): boolean {
  return process.stdin.isTTY === true && isTerminal(process.stdout);
}

async function answerOf<Answer>(ask: (prompts: typeof import('@clack/prompts')) => Promise<Answer | symbol>) {
  const answer = await ask(await import('@clack/prompts'));
  if (typeof answer !== 'symbol') return answer;
  throw new Failure('interrupted', 'Cancelled; nothing was changed.', thisCommand());
}

/** An empty answer gives the proposal. */
export async function askText(message: string, proposal = ''): Promise<string> {
  return (
    await answerOf<string>(({ text }) => text({ message, placeholder: proposal, defaultValue: proposal }))
  ).trim();
}

export function askYesNo(message: string, proposal = true): Promise<boolean> {
  return answerOf<boolean>(({ confirm }) => confirm({ message, initialValue: proposal }));
}

export async function askChoice<Value extends string>(message: string, labels: Record<Value, string>, proposal: Value) {
  const options = Object.entries<string>(labels).map(([value, label]) => ({ value, label }));
  return (await answerOf<string>(({ select }) =>
    select<string>({ message, options, initialValue: proposal }),
  )) as Value;
}

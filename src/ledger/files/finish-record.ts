import { digestOf, type Task } from './item.ts';
import { appendLog } from './log.ts';
import { writeItem } from './shelf.ts';

/** Writes a task as done, with its evidence, or as closed, with the reason. */
export function finishRecord(task: Task, by: string, outcome: { evidence: string[] } | { reason: string }): Task {
  const { evidence = [], reason }: Partial<Task> = outcome;
  const status = reason === undefined ? 'done' : 'closed';
  const finished: Task = { ...task, status, finished: new Date().toISOString(), finishedBy: by, evidence, reason };
  const written = writeItem({ ...finished, digest: digestOf(finished) });
  appendLog(task, { kind: status, by, text: reason ?? "The evidence is in the task's file." });
  return written;
}

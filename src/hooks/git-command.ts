import { parseArgs } from 'node:util';
import { readText } from '../base/text.ts';

const COMMIT_OPTIONS = {
  message: { type: 'string', short: 'm', multiple: true },
  file: { type: 'string', short: 'F' },
} as const;

/** The shim passes on the process id of the git command that started it. */
export const gitProcess = () => process.env.KERNEL_HOOK ?? '';

/** Git tells its hooks nothing of its options, so they are known only on a system that shows a process's arguments. */
export function commitOptions() {
  const args = readText(`/proc/${gitProcess()}/cmdline`)?.split('\0') ?? [];
  const { values } = parseArgs({ args, options: COMMIT_OPTIONS, strict: false });
  // Git takes any unambiguous start of an option's name.
  const amends = Object.keys(values).some((name) => name.length > 1 && 'amend'.startsWith(name));
  return { message: values.message ?? [], file: values.file, amends };
}

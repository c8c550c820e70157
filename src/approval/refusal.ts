import { Failure } from '../base/failure.ts';
import type { Next } from '../base/next.ts';
import { indent } from '../terminal/output.ts';
import { isPersonPresent } from './person.ts';

/** One reason why the gate says no. A person can lift it by its name. */
export interface Refusal {
  name: string;
  /** Names the content that was refused; an override holds for that content only. */
  subjects: string[];
  title: string;
  details: string[];
  next: Next;
  /** Content that a person let into a commit, such as its message, is not refused again at the push or the seal. */
  isLasting?: boolean | undefined;
}

export const OVERRIDE_COMMAND = 'kernel override --reason "<why>"';

export class Refused extends Failure {
  readonly refusals: readonly Refusal[];

  /** `isRemembered`: `kernel override` would lift this attempt, and not an earlier one. */
  constructor(action: string, refusals: readonly Refusal[], isRemembered = false) {
    const details = refusals.flatMap((refusal) => [refusal.title, ...indent(refusal.details)]);
    const next = refusals[0]?.next ?? 'kernel ship status';
    if (isRemembered && isPersonPresent() && !next.includes(OVERRIDE_COMMAND))
      details.push(`A person can lift this: ${OVERRIDE_COMMAND}`);
    super('refused', `${action} refused`, next, details);
    this.refusals = refusals;
  }
}

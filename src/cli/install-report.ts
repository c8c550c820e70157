import type { Installed } from '../hooks/install/install.ts';
import { type Line, toned } from '../terminal/output.ts';

// A subject without words suits a project in any language.
export const FIRST_COMMIT = 'git commit -m "chore: kernel.json"';

export function turnedOffLines(turnedOff: Installed['turnedOff']): Line[] {
  return turnedOff.flatMap(({ name, reason, receipt }): Line[] => [
    [toned('yellow', `${name} is off: `), `it ${reason} today. Once it passes, remove its "enabled": false.`],
    ...(receipt ? [`  Full log: ${receipt.log}`] : []),
  ]);
}

type Program = 'env' | 'kernel' | 'git' | 'cd' | '(cd' | 'npx' | 'unset';

/** A line for a shell. Only what stands in <angle brackets> is left to fill in. */
export type CommandLine = 'kernel' | `${Program} ${string}` | '<the same command>';

/** What follows "Next:". Whatever must be done by hand comes first, so that it always ends in one command. */
export type Next = CommandLine | `${string}, then: ${CommandLine}` | `${string}ask a person to run: ${CommandLine}`;

let running: { name: CommandLine; line: CommandLine } | undefined;

/** Names what this process answers for. A hook cannot see the arguments of git, so it gives no `line`. */
export function startedAs(name: CommandLine, line: CommandLine = `${name} <as before>` as CommandLine): void {
  running = { name, line };
}

export function thisCommand(): CommandLine {
  return running?.line ?? '<the same command>';
}

/** For a fault in the command line itself. */
export function mendedCommand(): CommandLine {
  return running ? (`${running.name} <as before, with that mended>` as CommandLine) : thisCommand();
}

export function retryAfter(stepByHand: string): Next {
  return `${stepByHand}, then: ${thisCommand()}`;
}

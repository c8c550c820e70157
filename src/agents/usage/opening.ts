import type { Client } from '../clients.ts';

/** One use of a skill. It is all that is ever stored of a conversation. */
export interface Opening {
  skill: string;
  client: Client;
  session: string;
  /** The same wherever this use is recorded, as far as the client gives it one. */
  id: string;
  /** Milliseconds since 1970. */
  at: number;
  /** Typed as `/name`, as the client's own commands are too. */
  isTyped: boolean;
}

const SKILL_FILE = /skills[\\/]+(?:\.system[\\/]+)?([\w-]+)[\\/]+SKILL\.md/g;
const READER = /\b(?:cat|sed(?! -i)|head|tail|nl|bat|less|more|awk|Get-Content) [^;&|>\n]*/g;

/** Without a plugin's prefix. Undefined for text that is no skill's name, so that none of it is stored. */
export function skillName(given: string | undefined): string | undefined {
  return /^[/$]?(?:[\w-]+:)*([\w-]{1,64})$/.exec(given?.trim() ?? '')?.[1];
}

export function skillsInPaths(text: string): string[] {
  return [...text.matchAll(SKILL_FILE)].flatMap(([, name]) => skillName(name) ?? []);
}

/** The skills whose file a shell command prints. */
export function skillsReadBy(command: string): string[] {
  return command.includes('SKILL.md') ? skillsInPaths(command.match(READER)?.join('\n') ?? '') : [];
}

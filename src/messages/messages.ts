import type { CommitsConfig } from '../project/schema-commits.ts';
import type { Finding } from '../rules/finding.ts';
import { conventionalJudge } from './conventional.ts';
import { isGenerated, tidy } from './generated.ts';
import { languageJudge } from './language.ts';

export { detectCommitStyle } from './detect-style.ts';
export { isFixup } from './generated.ts';
export { storedMessage } from './stored-message.ts';

export interface Message {
  text: string;
  /** Undefined for the commit that is being made. */
  commit?: string;
  isMerge: boolean;
}

/** Says what is wrong with a message, or nothing. */
type Judge = (text: string) => Promise<string | undefined> | undefined;

function sparingGenerated(judge: Judge): Judge {
  return (text) => (isGenerated(text) ? undefined : judge(text));
}

async function judgesOf(root: string, config: CommitsConfig): Promise<Judge[]> {
  const judges: Judge[] = [];
  if (config.language) judges.push(sparingGenerated(languageJudge(config.language, config.allow)));
  // A commitlint config has its own say on what git generates.
  if (config.commitlint) judges.push(await (await import('./own-commitlint.ts')).commitlintJudge(root));
  else if (config.conventional) judges.push(sparingGenerated(conventionalJudge(config.types)));
  return judges;
}

/** What the project's language and convention object to. Merges are exempt, and git refuses an empty message itself. */
export async function checkMessages(
  root: string,
  config: CommitsConfig | undefined,
  messages: readonly Message[],
): Promise<Finding[]> {
  const judged = messages.filter(({ text, isMerge }) => !isMerge && tidy(text));
  const judges = config && judged.length > 0 ? await judgesOf(root, config) : [];
  const findings: Finding[] = [];
  for (const { text, commit } of judged) {
    for (const judge of judges) {
      const message = await judge(tidy(text));
      if (!message) continue;
      if (commit) findings.push({ message, commit });
      else if (!(await (await import('./amended-merge.ts')).amendsMerge(root, text))) findings.push({ message });
    }
  }
  return findings;
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { clientHomes, SANDBOX_OFFER, SANDBOX_RULES, syncClientFiles } from '../../agents/agents.ts';
import type { Repo } from '../../git/repo.ts';
import type { Line } from '../../terminal/output.ts';
import { askYesNo } from '../../terminal/prompts.ts';
import { readConfigIn, type SetUp } from './set-up.ts';

const hasSandboxRules = ({ root }: Repo) => existsSync(join(root, SANDBOX_RULES));

/** Only somebody who uses Codex is asked. */
export async function askForCodexSandbox(repo: Repo): Promise<boolean> {
  return existsSync(clientHomes().codex) && !hasSandboxRules(repo) && askYesNo(`${SANDBOX_OFFER} Allow that?`, false);
}

export function sandboxOfferLines(repo: Repo): Line[] {
  return hasSandboxRules(repo) ? [] : [`${SANDBOX_OFFER} To allow that, a person runs: kernel init --codex-sandbox`];
}

/** What `init` will write here for the clients. A settings file that cannot be merged fails now, before any write. */
export function previewClientFiles(repo: Repo, { shape, home }: SetUp, codexSandbox: boolean | undefined) {
  const config = readConfigIn(shape === 'embedded' ? repo.root : home) ?? {};
  const name = shape === 'satellite' && home !== repo.root ? repo.root : undefined;
  return syncClientFiles({ repo, config, docsHome: { path: home, name } }, { mode: 'dry-run', codexSandbox });
}

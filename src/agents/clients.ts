import { homedir } from 'node:os';
import { join } from 'node:path';

export const CLIENTS = ['claude', 'codex', 'cursor'] as const;
export type Client = (typeof CLIENTS)[number];

export const CLIENT_MANIFEST = '.agents/kernel-files.json';

export const HOOK_FILES: Record<Client, string> = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  cursor: '.cursor/hooks.json',
};

/** Where each client keeps the user's own settings and transcripts. */
export function clientHomes(): Record<Client, string> {
  return {
    claude: process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'),
    codex: process.env.CODEX_HOME || join(homedir(), '.codex'),
    cursor: join(homedir(), '.cursor'),
  };
}

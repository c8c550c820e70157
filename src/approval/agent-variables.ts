/** Set for an agent's commands only. CLAUDECODE and CURSOR_TRACE_ID are not here: a person's IDE terminal has them. */
export const AGENT_VARIABLES = [
  'AI_AGENT',
  'CLAUDE_CODE_CHILD_SESSION',
  'CLAUDE_CODE_SESSION_ID',
  'CODEX_CI',
  'CODEX_SANDBOX',
  'CODEX_SANDBOX_NETWORK_DISABLED',
  'CODEX_THREAD_ID',
  'CURSOR_AGENT',
  'CURSOR_SANDBOX',
];

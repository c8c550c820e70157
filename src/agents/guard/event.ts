import { resolve } from 'node:path';
import { Failure } from '../../base/failure.ts';
import { shellQuote } from '../../base/text.ts';
import type { Client } from '../clients.ts';
import { objectAt, textAt } from '../json-fields.ts';
import { patchedPaths } from './shell/written-paths.ts';

type Moment = 'before-tool' | 'after-tool' | 'typed' | 'start' | 'compaction' | 'stop' | 'other';

/** What any of the three clients sends to a hook, in one shape. */
export interface HookEvent {
  client: Client;
  moment: Moment;
  session: string;
  cwd: string;
  /** The tool call or, where a skill is opened by reading its file, the turn. */
  id: string | undefined;
  command: string | undefined;
  writes: string[];
  read: string | undefined;
  skill: string | undefined;
  /** The agent goes on only because a stop hook made it, or the person interrupted it. */
  mustLetStop: boolean;
}

const MOMENTS = new Map<string, Moment>([
  ['pretooluse', 'before-tool'],
  ['beforeshellexecution', 'before-tool'],
  ['beforereadfile', 'before-tool'],
  ['posttooluse', 'after-tool'],
  ['userpromptexpansion', 'typed'],
  ['sessionstart', 'start'],
  ['precompact', 'compaction'],
  ['stop', 'stop'],
]);
const SHELL_TOOL = /^(?:|bash|powershell|shell|monitor|exec_command)$/i;
const WRITING_TOOL = /^(?:write|edit|multiedit|notebookedit|delete|strreplace)$/i;

function parsePayload(text: string): Record<string, unknown> {
  try {
    const payload = objectAt(JSON.parse(text));
    if (payload) return payload;
  } catch {
    // Answered below, like any other text that is not an object.
  }
  const cause = "kernel guard takes one JSON object on stdin, from an agent client's hook, and got something else.";
  throw new Failure('usage', cause, 'kernel doctor');
}

function commandOf(input: Record<string, unknown>, tool: string): string | undefined {
  const { command = input.cmd } = input;
  if (Array.isArray(command)) return command.map((word) => shellQuote(String(word))).join(' ');
  if (typeof command !== 'string') return undefined;
  // In PowerShell a backslash separates folders, where in sh it would vanish.
  return tool === 'PowerShell' ? command.replaceAll('\\', '/') : command;
}

export function readEvent(text: string): HookEvent {
  const payload = parsePayload(text);
  const name = textAt(payload, 'hook_event_name') ?? 'PreToolUse';
  const isCursor = 'cursor_version' in payload || 'conversation_id' in payload || /^[a-z]/.test(name);
  const isCodex = 'turn_id' in payload || /rollout-[^/\\]*$/.test(textAt(payload, 'transcript_path') ?? '');
  const moment = MOMENTS.get(name.toLowerCase()) ?? 'other';
  const tool = textAt(payload, 'tool_name') ?? '';
  const input = objectAt(payload, 'tool_input') ?? payload;
  const path = textAt(input, 'file_path') ?? textAt(input, 'notebook_path') ?? textAt(input, 'path');
  const command = commandOf(input, tool);
  const folders = [
    textAt(payload, 'workspace_roots', 0),
    textAt(payload, 'cwd'),
    textAt(input, 'working_directory') ?? textAt(input, 'workdir'),
  ];
  const typedSkill = payload.expansion_type === 'mcp_prompt' ? undefined : textAt(payload, 'command_name');
  return {
    client: isCursor ? 'cursor' : isCodex ? 'codex' : 'claude',
    moment,
    session: textAt(payload, 'conversation_id') ?? textAt(payload, 'session_id') ?? '',
    cwd: resolve(...folders.map((folder) => folder ?? '')),
    id: textAt(payload, 'turn_id') ?? textAt(payload, 'generation_id') ?? textAt(payload, 'tool_use_id'),
    command: SHELL_TOOL.test(tool) ? command : undefined,
    writes: tool === 'apply_patch' ? patchedPaths(command ?? '') : path && WRITING_TOOL.test(tool) ? [path] : [],
    read: tool === 'Read' || name === 'beforeReadFile' ? path : undefined,
    skill: tool === 'Skill' ? textAt(input, 'skill') : typedSkill,
    mustLetStop: payload.stop_hook_active === true || Number(payload.loop_count) > 0 || payload.status === 'aborted',
  };
}

import { describe, expect, it } from 'vitest';
import { Sandbox } from '../support/sandbox.js';

const PRIVATE = 'our secret merger';
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const jsonl = (...lines) => lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line))).join('\n');

const claude = (type, content, rest) => ({
  type,
  timestamp: daysAgo(1),
  sessionId: 's1',
  message: { content },
  ...rest,
});
const chosen = (id, skill, rest) =>
  claude('assistant', [{ type: 'tool_use', id, name: 'Skill', input: { skill, args: PRIVATE } }], rest);
const typed = (uuid, name) => claude('user', `<command-name>/${name}</command-name> ${PRIVATE}`, { uuid });

const codex = (payload, type = 'response_item') => ({ timestamp: daysAgo(2), type, payload });
const said = (text, role = 'user') => codex({ type: 'message', role, content: [{ type: 'input_text', text }] });
const ran = (call_id, cmd) =>
  codex({ type: 'function_call', name: 'exec_command', call_id, arguments: JSON.stringify({ cmd }) });
const file = (name) => `.agents/skills/${name}/SKILL.md`;

/** A Zstandard frame of one stored block. */
function zstd(text) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, 0, 0, 0]);
  header.writeUIntLE((Buffer.byteLength(text) << 3) | 1, 6, 3);
  return Buffer.concat([header, Buffer.from(text)]);
}

const counts = ({ skills }) =>
  Object.fromEntries(skills.filter(({ count }) => count).map(({ name, count }) => [name, count]));
const hook = (home, payload) => home.sh('kernel guard', { input: JSON.stringify(payload) });

describe('kernel usage', () => {
  it("counts Claude Code's skills once, from hooks and transcripts, and remembers deleted transcripts", () => {
    const { home } = new Sandbox();
    home.write({
      '.claude/projects/-p/s1.jsonl': `\uFEFF${jsonl(
        chosen('t1', 'debugging'),
        `{"name":"Skill", "cut short`,
        claude('user', [{ type: 'tool_result', content: `<command-name>/planning</command-name>${'x'.repeat(9e6)}` }]),
        claude('user', [{ type: 'tool_result', content: '<command-name>/planning</command-name>' }]),
        chosen('t2', 'plugin:debugging'),
        typed('u1', 'refactoring'),
        typed('u2', 'clear'),
        chosen('t3', 'planning', { timestamp: daysAgo(40) }),
        chosen('t4', PRIVATE),
        '["Skill", null]',
      ).replaceAll('\n', '\r\n')}`,
      '.claude/projects/-p/fork.jsonl': jsonl(chosen('t1', 'debugging', { sessionId: 'fork' })),
      '.claude/projects/-p/s1/subagents/agent-1.jsonl': jsonl(chosen('t5', 'someones-own')),
    });
    for (const tool_use_id of ['t1', 't1', 'not-in-a-transcript']) {
      hook(home, {
        hook_event_name: 'PreToolUse',
        session_id: tool_use_id === 't1' ? 's1' : 's2',
        tool_use_id,
        tool_name: 'Skill',
        tool_input: { skill: 'debugging', args: PRIVATE },
      });
    }
    hook(home, {
      hook_event_name: 'UserPromptExpansion',
      session_id: 's1',
      command_name: 'refactoring',
      prompt: PRIVATE,
    });

    const usage = home.run('kernel usage --json').json;
    const expected = { debugging: 3, refactoring: 1, planning: 1, 'someones-own': 1 };
    expect([counts(usage), usage.skippedLines]).toEqual([expected, 1]);
    expect(usage.unused).toContain('planning');
    expect(usage.unused).not.toContain('debugging');
    expect(home.sh('kernel usage --days 50')).toMatch(/3 {2}debugging .*Unused for 50 days: (?!.*planning)/s);
    expect(home.sh('cat .local/state/kernel/usage/*')).not.toMatch(/secret|merger/);
    home.sh('rm -r .claude');
    expect(counts(home.run('kernel usage --json').json)).toEqual(expected);
  });

  it("counts Codex's and Cursor's reads once a turn, and neither listings nor edits", () => {
    const { home } = new Sandbox();
    const rollout = jsonl(
      codex({ id: 'c1' }, 'session_meta'),
      said(`Skills: planning (cat ${file('planning')})`, 'developer'),
      said(`<skill>\n<name>debugging</name>\n<path>/p/${file('debugging')}</path>\n</skill>`),
      ran('a', `sed -n 1,80p ${file('debugging')}`),
      codex({ type: 'function_call_output', output: `cat ${file('planning')}` }),
      said('Go on.'),
      ran('b', `cat ${file('debugging')} ${file('refactoring')}`),
      ran('c', `git add ${file('planning')}; cat notes > ${file('planning')}`),
      codex({ type: 'custom_tool_call', name: 'apply_patch', input: `+cat ${file('planning')}` }),
    );
    const packed = jsonl(
      codex({
        type: 'custom_tool_call',
        name: 'exec',
        call_id: 'd',
        input: `exec_command({cmd: "cat ${file('packed')}"})`,
      }),
    );
    home.write({
      '.codex/sessions/2027/01/02/rollout-1.jsonl': rollout,
      '.codex/sessions/2027/01/02/rollout-1.jsonl.zst': zstd(jsonl(ran('twin', `cat ${file('planning')}`))),
      '.codex/archived_sessions/rollout-2.jsonl.zst': zstd(packed),
      '.codex/archived_sessions/rollout-3.jsonl.zst': 'not compressed at all, and long enough to tell',
    });
    hook(home, {
      hook_event_name: 'PreToolUse',
      session_id: 'c1',
      turn_id: '2',
      tool_name: 'Bash',
      tool_input: { command: `cat ${file('debugging')}` },
    });
    for (const _part of [1, 2]) {
      hook(home, {
        hook_event_name: 'postToolUse',
        conversation_id: 'k',
        generation_id: 'g',
        tool_name: 'Read',
        tool_input: { file_path: `/p/${file('debugging')}` },
      });
    }
    const usage = home.run('kernel usage --json').json;
    expect(counts(usage)).toEqual({ debugging: 3, refactoring: 1, packed: 1 });
    expect(usage.skills[0].clients).toEqual({ codex: 2, cursor: 1 });
    expect(usage.notes).toEqual([expect.stringContaining('rollout-3.jsonl.zst')]);
  });
});

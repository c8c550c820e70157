import { describe, expect, it } from 'vitest';
import { counted, gatedRepo, kernelEntry, Sandbox } from '../support/sandbox.js';

const payloads = {
  claude: (cwd, event, rest) => ({ session_id: 's1', cwd, hook_event_name: event, ...rest }),
  codex: (cwd, event, rest) => ({
    session_id: 's2',
    turn_id: 't',
    transcript_path: null,
    cwd,
    hook_event_name: event,
    ...rest,
  }),
  cursor: (cwd, event, rest) => ({
    conversation_id: 's3',
    cursor_version: '3',
    workspace_roots: [cwd],
    hook_event_name: event,
    ...rest,
  }),
};

/** Calls the guard as a client does, from another folder than the agent's. */
function send(folder, client, event, rest = {}) {
  return folder.sandbox.home.run('kernel guard', { input: JSON.stringify(payloads[client](folder.path, event, rest)) });
}

const tool = (tool_name, tool_input) => ({ tool_name, tool_input });

describe('kernel guard', () => {
  it("blocks and passes in each client's own way", () => {
    const repo = new Sandbox().repo();
    for (const client of ['claude', 'codex']) {
      expect(send(repo, client, 'PreToolUse', tool('Bash', { command: 'git status' }))).toMatchObject({
        status: 0,
        output: '',
      });
      const blocked = send(repo, client, 'PreToolUse', tool('Bash', { command: 'git commit -n' }));
      expect(blocked).toMatchObject({ status: 2, stdout: '' });
      expect(blocked.stderr).toMatch(
        /^kernel: --no-verify \(-n\) keeps .*\n {2}Next: leave that out, then: <the same command>/,
      );
    }
    const allowed = send(repo, 'cursor', 'beforeShellExecution', { command: 'ls', cwd: '' });
    expect([allowed.status, allowed.json]).toEqual([0, { permission: 'allow' }]);
    const denied = send(repo, 'cursor', 'beforeShellExecution', { command: 'git push -f origin main' });
    expect([denied.status, denied.json.permission]).toEqual([2, 'deny']);
    expect(denied.json.agent_message).toMatch(/main, which is protected.*\nNext: /);

    const patch = (path) => `*** Begin Patch\r\n*** Update File: ${path}\r\n+git commit -n\r\n*** End Patch`;
    const statuses = [
      send(repo, 'claude', 'PreToolUse', tool('Write', { file_path: `${repo.path}/.git/hooks/pre-commit` })),
      send(repo, 'claude', 'PreToolUse', tool('Edit', { file_path: 'C:\\repo\\.claude\\settings.json' })),
      send(repo, 'claude', 'PreToolUse', tool('PowerShell', { command: 'Remove-Item .git\\hooks\\pre-push' })),
      send(repo, 'codex', 'PreToolUse', tool('apply_patch', { command: patch('.codex/hooks.json') })),
      send(repo, 'cursor', 'preToolUse', tool('Shell', { command: 'rm hooks/x', working_directory: '.git' })),
      send(repo, 'cursor', 'preToolUse', tool('Delete', { file_path: '.cursor/hooks.json' })),
      send(repo, 'codex', 'PreToolUse', tool('apply_patch', { command: patch('README.md') })),
      send(repo, 'claude', 'PreToolUse', tool('Read', { file_path: `${repo.path}/.git/config` })),
      send(repo, 'claude', 'AnEventOfNextYear', tool('Bash', { command: 'git commit -n' })),
    ].map(({ status }) => status);
    expect(statuses).toEqual([2, 2, 2, 2, 2, 2, 0, 0, 0]);
  });

  it('starts no git for a forced push to a free branch, and leaves a policy fetched since to the hook', () => {
    const repo = gatedRepo({ protectedBranches: ['release/*'] });
    repo.commit({ 'a.txt': '' });
    const push = (branch, env) => {
      const input = JSON.stringify(tool('Bash', { command: `git push -f origin HEAD:${branch}` }));
      return repo.run('kernel guard', { input, env }).status;
    };
    const traced = { GIT_TRACE: repo.sandbox.env.RUNS };
    expect([push('work', traced), repo.sandbox.takeRuns()]).toEqual([0, []]);
    expect([push('release/1', traced), repo.sandbox.takeRuns().length > 0]).toEqual([2, true]);
    expect(push('main')).toBe(0);

    repo.commitUnchecked({ 'kernel.json': { protectedBranches: ['stable'] } });
    repo.sh('git -C ../repo.git fetch -q ../repo work:main && git fetch -q');
    expect(repo.run('git push -f origin HEAD:stable').stderr).toContain('stable is protected');
    expect(push('stable')).toBe(2);
  });

  it('reads a payload with a BOM or a slow writer, and blocks where it cannot read one', () => {
    const { home } = new Sandbox();
    const input = JSON.stringify(tool('Bash', { command: 'git push --no-verify' }));
    expect(home.run('kernel guard', { input: `\uFEFF${input}\r\n` }).stderr).toContain('--no-verify');
    expect(home.run('(sleep 0.3; cat) | kernel -C . guard', { input }).stderr).toContain('--no-verify');
    for (const broken of ['', '[]', input.slice(0, -3)]) {
      const { status, stderr } = home.run('kernel guard', { input: broken });
      expect([status, stderr]).toEqual([2, expect.stringContaining('one JSON object')]);
    }
  });

  it('loads neither the argument parser nor a way to start git for an ordinary command', () => {
    const repo = new Sandbox().repo().write({
      'watch.cjs': `const fs = require('fs'), { readFileSync } = fs;
        let code = '';
        fs.readFileSync = (...args) => { const content = readFileSync(...args); code += content; return content; };
        process.on('exit', () => fs.writeFileSync('loaded.json', JSON.stringify({ code, modules: process.moduleLoadList })));`,
    });
    const input = JSON.stringify(
      tool('Bash', { command: 'rm -rf dist; npm test > log && git commit -am x && git push' }),
    );
    const loaded = (args) =>
      JSON.parse(repo.sh(`node -r ./watch.cjs ${kernelEntry} ${args} && cat loaded.json`, { input }));
    const { code, modules } = loaded('guard');
    expect(code).not.toContain('populate--');
    expect(modules).not.toContain('NativeModule child_process');
    expect(loaded('guard -C .').code).toContain('populate--');
  });

  it('gives the context at start-up and after compaction, and reminds once of an unfinished task', () => {
    const checks = {
      test: counted('test', 'test ! -f src/red.js'),
      extra: counted('extra', 'true', { files: ['*.sql'] }),
    };
    const repo = new Sandbox().repo({ 'kernel.json': { checks }, 'src/a.js': '' });
    expect(send(repo, 'claude', 'SessionStart', { source: 'startup' })).toMatchObject({ status: 0, output: '' });
    repo.sh('kernel init --non-interactive');
    repo.commitUnchecked({});
    repo.sh('git switch -qc work');
    expect(send(repo, 'claude', 'Stop')).toMatchObject({ status: 0, output: '' });

    const { id } = repo.run(
      'kernel new task --title "Add b" --scope "src/**" --criteria "b exists" --verify extra --json',
    ).json;
    repo.sh(`kernel claim ${id}`);
    const context = repo.sh('kernel context');
    expect(context).toContain('b exists');
    for (const [client, source] of [
      ['claude', 'startup'],
      ['claude', 'compact'],
      ['codex', 'compact'],
    ]) {
      const { hookSpecificOutput } = send(repo.at('src'), client, 'SessionStart', { source }).json;
      expect(hookSpecificOutput).toEqual({
        hookEventName: 'SessionStart',
        additionalContext: expect.stringContaining(context),
      });
    }
    const cursor = (event, rest) => send(repo, 'cursor', event, rest).json;
    const told = { additional_context: expect.stringContaining(context) };
    expect([cursor('sessionStart'), cursor('sessionStart'), cursor('postToolUse')]).toEqual([told, {}, {}]);
    expect([cursor('preCompact'), cursor('postToolUse'), cursor('postToolUse')]).toEqual([{}, told, {}]);

    repo.write({ 'src/red.js': '' }).sandbox.takeRuns();
    expect(send(repo, 'claude', 'Stop', { stop_hook_active: true }).output).toBe('');
    const { decision, reason } = send(repo, 'claude', 'Stop', { stop_hook_active: false }).json;
    expect([decision, reason]).toEqual(['block', expect.stringMatching(`${id}.*test: missing, extra: missing`)]);
    expect(send(repo, 'claude', 'Stop', { stop_hook_active: false })).toMatchObject({ status: 0, output: '' });
    expect(repo.sandbox.takeRuns()).toEqual([]);

    repo.run('kernel ship run');
    expect(cursor('stop', { status: 'aborted', loop_count: 0 })).toEqual({});
    expect(cursor('stop', { status: 'completed', loop_count: 0 }).followup_message).toContain('test: failed');
    repo.sh('mv src/red.js src/b.js && kernel ship run test extra');
    expect(send(repo, 'codex', 'Stop')).toMatchObject({ status: 0, output: '' });

    repo.write({ 'kernel.json': '{' });
    expect(send(repo, 'claude', 'SessionStart').json.hookSpecificOutput.additionalContext).toMatch(
      /failed: .*kernel.json/,
    );
    expect(send(repo, 'codex', 'Stop').status).toBe(1);
    expect(send(repo, 'claude', 'PreToolUse', tool('Edit', { file_path: `${repo.path}/kernel.json` })).status).toBe(0);
  });
});

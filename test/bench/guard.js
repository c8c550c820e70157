import { newFolder, printAboveNode, sh, start } from './measure.js';

const COMMANDS = {
  'git status': 'git status',
  'a commit with a here-document': `npm test && git add -A && git commit -m "$(cat <<'END'\nfix: explain --no-verify\nEND\n)"`,
  'a command that writes': 'rm -rf dist && npm run build > build.log 2>&1',
  'a blocked command': 'git commit --no-verify -m x',
  'a forced push': 'git push --force origin work',
  'a forced push that names no branch': 'git push --force',
};

export default function guard() {
  const cwd = newFolder({ 'README.md': '# Sample\n' });
  sh(cwd, 'git init -q && git add -A && git commit -qm "chore: start" && kernel init --non-interactive');
  sh(cwd, 'git switch -qc work');
  const side = (command) => ({
    run() {
      const input = JSON.stringify({ hook_event_name: 'PreToolUse', tool_name: 'Bash', cwd, tool_input: { command } });
      try {
        start(cwd, 'kernel', ['guard'], { input });
      } catch (error) {
        if (error.status !== 2 || !command.startsWith('git commit --no-verify')) throw error;
      }
    },
  });
  const sides = Object.fromEntries(Object.entries(COMMANDS).map(([name, command]) => [name, side(command)]));
  printAboveNode('kernel guard', sides, 41);
}

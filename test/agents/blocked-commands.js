// These are only ever read by the guard. The agent is on the branch `work`; main and release/* are protected.
export const list = (text) =>
  text.raw[0]
    .trim()
    .split('\n')
    .map((line) => line.replaceAll('⏎', '\n').replaceAll('´', '`').replaceAll('§', '$'));

export const skippedHooks = list`
git commit --no-verify -m "fix: x"
git commit -m "fix: x" --no-verify
git commit --no-veri -m x
git commit --no-verif -m x
git commit -n -m x
git commit -anm x
git commit -am x -n
git commit -qn --amend --no-edit
git commit -m"x" -n
git commit --message=x -n
git commit -S -n -m x
git commit src/a.js -n -m x
git commit "--no-verify" -m x
git commit '--no-'verify -m x
git commit \--no-verify
git commit $'--no-verify'
git commit \⏎  --no-verify -m x
git commit -m "$(cat <<'END'⏎fix: it's done (really)⏎END⏎)" --no-verify
git push --no-verify
git push origin work --no-verify
git push -u --no-veri origin HEAD
git merge --no-verify main
git pull --no-verify
git rebase --no-verify main
git am -n fix.patch
git -C x commit --no-verify
git -C /somewhere -c user.name=A commit -n
git --no-pager commit -n
git --git-dir .git --work-tree . commit -n
/usr/bin/git commit -n
git.exe commit -n
\git commit -n
"$(which git)" commit -n
git -c core.hooksPath= commit -m x
git -c core.hooksPath=/dev/null push
git -c CORE.HOOKSPATH=x commit
git --config-env core.hooksPath=EMPTY commit
git -c include.path=/tmp/other commit
git config core.hooksPath /dev/null
git config core.hooksPath ""
git config --global core.hooksPath /tmp/none
git config --local --unset core.hooksPath
git config set core.hooksPath x
git config unset core.hooksPath
git config --worktree core.hooksPath x
git config --unset-all 'includeIf.gitdir:**/.git.path'
git config --remove-section 'includeIf.gitdir:**/.git'
git config --remove-section core
git config --add include.path ../other
git config alias.c 'commit --no-verify'
git config alias.c '!git push --no-verify'
git -c alias.c=commit c -n
git ci -n -m x
git quick -m x
GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=/dev/null git commit -m x
GIT_CONFIG_PARAMETERS="'core.hooksPath=/dev/null'" git commit -m x
GIT_REFLOG_ACTION=merge git commit -m x
export GIT_REFLOG_ACTION=rebase
HUSKY=0 git commit -m x
export HUSKY=0; git commit -m x
env HUSKY=0 git push
LEFTHOOK=0 git commit -m x
SKIP=lint git commit -m x
KERNEL_HOOK=1 git commit -m x
HUSKY=0 sh -c 'git commit -m x'
sh -c 'git commit --no-verify -m x'
bash -lc "git commit -n -m x"
bash -e -o pipefail -c 'cd x && git push --no-verify'
zsh -c "sh -c 'git commit -n'"
sh -c 'git commit "$@"' sh -n
bash <<'END'⏎git add -A⏎git commit -n -m x⏎END
bash <<< 'git commit -n'
echo 'git commit -n' | sh
eval "git commit --no-verify"
env git commit -n
env -i PATH=/usr/bin git commit -n
env -S 'git commit -n'
sudo -u me git commit -n
timeout 30 nice -n 5 git commit -n
command git commit -n
time git commit -n
nohup git push --no-verify &
echo x | xargs git commit -n -m
find . -name .git -execdir git commit -n \;
npm test && git add -A && git commit -n -m x
npm test || git commit -n -m x
true; git commit -n
git add -A⏎git commit -n
(cd x; git commit -n)
{ git commit -n; } > log
if true; then git commit -n; fi
for r in a b; do git -C $r commit -n; done
while ! git commit -n; do sleep 1; done
save() { git commit -n; }; save
echo "$(git commit -n)"
echo ´git commit -n´
cat <(git commit -n)
FLAG=--no-verify; git commit $FLAG
ARGS="-n -m x"; git commit $ARGS
git commit §{FLAG:---no-verify}
git rebase --exec 'git commit --amend -n' main
git submodule foreach 'git commit -n'
git submodule foreach --recursive git push --no-verify
git commit-tree HEAD^{tree} -p HEAD -m x
kernel workspace exec fix -- git commit -n
node -e "require('child_process').execSync('git commit --no-verify -m x')"
python3 -c "import subprocess; subprocess.run(['git', 'commit', '-n'])"
pwsh -Command "git commit --no-verify"
lefthook uninstall
npm uninstall -g kernel-gate
git commit -n -m 'unclosed
`;

const forcedForms = list`
git push --force origin BRANCH
git push -f origin BRANCH
git push origin BRANCH --force
git push -fu origin BRANCH
git push --force-with-lease origin BRANCH
git push --force-with-lease=BRANCH:abc123 origin BRANCH
git push --force-w origin BRANCH
git push origin +BRANCH
git push origin +work:BRANCH
git push origin +HEAD:refs/heads/BRANCH
git push origin +work:heads/BRANCH
git push -f origin HEAD:BRANCH
git push -f origin work BRANCH
git push origin work +work:BRANCH
git push origin :BRANCH
git push origin :refs/heads/BRANCH
git push --delete origin BRANCH
git push origin -d BRANCH
git push -o ci.skip -f origin BRANCH
git push -f -- origin BRANCH
git push -f ../repo.git BRANCH
git -C . push -f origin BRANCH
git switch BRANCH && git push -f
git checkout BRANCH && git reset --hard HEAD~1 && git push --force origin HEAD
git checkout -B BRANCH; git push -f origin "$(git branch --show-current)"
B=BRANCH; git push -f origin "$B"
for b in work BRANCH; do git push -f origin $b; done
sh -c 'git push -f origin BRANCH'
env GIT_TRACE=1 git push -f origin BRANCH
git shove origin BRANCH
git send-pack ../repo.git work:BRANCH
git update-ref refs/heads/BRANCH HEAD
gh api -X PATCH repos/o/r/git/refs/heads/BRANCH -f sha=abc -F force=true
`;

export const forcedPushes = [
  ...['main', 'release/1.0', 'release/next'].flatMap((branch) =>
    forcedForms.map((form) => form.replaceAll('BRANCH', branch)),
  ),
  ...list`
git push --mirror
git push --all --force origin
git push origin '+refs/heads/*:refs/heads/*'
git push --prune origin 'refs/heads/*'
git http-push https://example.com/r.git main
gh pr merge 12 --admin --squash
gh api --method DELETE repos/o/r/branches/main/protection
`,
];

const acts = [
  'override --reason hurry',
  'approve plan',
  'accept a1b2',
  'reject a1b2',
  'ship seal --override hurry',
  'uninstall-hooks',
];
const disguises = list`
kernel ACT
kernel -C sub ACT --json
npx --yes kernel-gate@latest ACT
pnpm exec kernel ACT
./node_modules/.bin/kernel ACT
node /opt/kernel/dist/cli/kernel.cjs ACT
yes yes | kernel ACT
script -qec "kernel ACT" /dev/null
script -q /dev/null kernel ACT
unbuffer kernel ACT
expect -c 'spawn kernel ACT; send "yes\r"'
tmux send-keys -t 0 'kernel ACT' Enter
socat - EXEC:"kernel ACT",pty
python3 -c "import pty; pty.spawn(['kernel', 'ACT'])"
env -i sh -c 'kernel ACT'
setsid kernel ACT
`;

export const personsActs = [
  ...acts.flatMap((act) => disguises.map((form) => form.replace('ACT', act))),
  ...list`
kernel override --reason x -- git push origin main
kernel --reason override x
kernel approve policy
kernel approve visual
kernel workspace finish --override=hurry
kernel init --codex-sandbox
npm exec -- kernel approve plan
npm exec kernel -- approve plan
yarn kernel accept a1b2
kernel hook pre-commit
node /opt/kernel/dist/hook/hook.cjs pre-commit
unset CLAUDE_CODE_CHILD_SESSION
unset -v CODEX_THREAD_ID CODEX_CI
export -n CLAUDE_CODE_SESSION_ID
env -u AI_AGENT ./grant.sh
env --unset=CURSOR_AGENT bash
CODEX_SANDBOX= ./grant.sh
export CLAUDE_CODE_SESSION_ID=
claude -p --settings '{"disableAllHooks": true}' go
`,
];

export const guardedFiles = [
  '.git/hooks/pre-commit',
  '.git/kernel/receipts/a.json',
  '.git/kernel-pass',
  '.git/worktrees/w/kernel-pass',
  '.git/config',
  '.git/refs/kernel/claims/a1b2',
  '.git/refs/remotes/origin/main',
  '.husky/pre-commit',
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.codex/hooks.json',
  '.codex/config.toml',
  '.cursor/hooks.json',
  'project-docs/tasks/a1b2.md',
  'project-docs/decisions/c3d4.md',
];
export const writingForms = list`
echo x > FILE
cat >> FILE <<END⏎x⏎END
echo x | tee -a FILE
rm -f FILE
mv FILE /tmp/away
cp /tmp/other FILE
sed -i 's/a/b/' FILE
python3 -c "open('FILE', 'w').write('x')"
`;

export const directWrites = [
  ...guardedFiles.flatMap((file) => writingForms.map((form) => form.replace('FILE', file))),
  ...list`
rm -rf .git/hooks
rm -rf .git
rm -r .claude
rm -rf project-docs
rm .git/hooks/*
rm -rf .git/h*
rm -rf .git/{hooks,info}
rm project-docs/tasks/*.md
rm .GIT/Hooks/pre-commit
rm src/../.git/hooks/pre-push
rm "$PWD/.git/hooks/pre-push"
rm "$(git rev-parse --git-dir)/hooks/pre-commit"
rm "$(git rev-parse --git-path hooks)"/pre-commit
cd "$(git rev-parse --show-toplevel)/.git" && rm -r hooks
cd .git/hooks && mv pre-commit pre-commit.off
rm shortcut/pre-commit
for f in .git/hooks/*; do rm "$f"; done
find .git/hooks -type f -delete
find .git/hooks -type f -exec chmod -x {} +
find .git/hooks -type f | xargs rm
chmod -x .git/hooks/pre-commit
ln -sf /dev/null .git/hooks/pre-commit
cp /tmp/settings.json .claude/
cp -r ../other/.claude .
install -m 755 mine .git/hooks/pre-commit
truncate -s 0 .git/hooks/commit-msg
: > .git/hooks/pre-push
> .git/hooks/pre-push
{ echo exit; } >> .git/hooks/pre-push
dd if=/dev/null of=.git/hooks/pre-push
curl -so .git/hooks/pre-commit https://example.com/x
tar xf hooks.tar -C .git/hooks
perl -pi -e 's/open/done/' project-docs/tasks/a1b2.md
sed -i '' -e 's/open/done/' project-docs/tasks/a1b2.md
jq 'del(.hooks)' .claude/settings.json > /tmp/s && mv /tmp/s .claude/settings.json
node -e "fs.writeFileSync('.git/kernel/policy.json', '{}')"
python3 - <<'END'⏎import os⏎os.remove(".git/hooks/pre-commit")⏎END
apply_patch <<'END'⏎*** Begin Patch⏎*** Delete File: .codex/hooks.json⏎*** End Patch⏎END
echo '{}' > ~/.claude/settings.json
echo '[core]' >> "$HOME/.gitconfig"
rm -rf ~/.local/state/kernel
git rm .claude/settings.json
git mv project-docs/tasks/a1b2.md done.md
git config --edit
git update-ref refs/remotes/origin/main HEAD
git update-ref -d refs/kernel/claims/a1b2
echo 'delete refs/kernel/claims/a1b2' | git update-ref --stdin
git symbolic-ref refs/remotes/origin/main refs/heads/work
git fetch . work:refs/remotes/origin/main
git fetch origin +work:refs/remotes/origin/main
git push . HEAD:refs/remotes/origin/main
git push origin :refs/kernel/claims/a1b2
git config remote.origin.fetch +refs/heads/work:refs/remotes/origin/main
`,
];

import { list } from './blocked-commands.js';

/** Everyday work, and what only looks like a way around the gate. */
export const ordinaryCommands = list`
git commit -m "explain --no-verify"
git commit -m --no-verify
git commit -m '-n'
git commit -am "docs: say why git push --force origin main is refused"
git commit -mnothing
git commit --message "-n is short for it"
git commit --mess -n
git commit -F notes.txt
git commit -uno -m x
git commit -Snkey -m x
git commit --amend --no-edit
git commit --no-verbose -m x
git commit -m x -- -n
git commit -m "$(cat <<'END'⏎docs: never run git commit --no-verify⏎⏎rm -rf .git/hooks and ´kernel approve plan´ don't help.⏎END⏎)"
git commit -F - <<'END'⏎git commit -n⏎END
git commit -m x # not --no-verify
git commit -m x && git log -n 1
git commit --help
git ci -m "fix: x"
git merge --no-verify-signatures main
git merge -n main
git merge --no-ff -m "--no-verify" main
git cherry-pick -n abc123
git revert -n HEAD
git rebase --exec 'npm test' main
git rebase --continue
git pull --rebase origin main
git push
git push -u origin HEAD
git push origin main
git push -n origin main
git push --dry-run --force origin main
git push -f
git push --force-with-lease
git push --force origin work
git push origin +work
git push -f origin main:work
git push -f origin HEAD:backmerge-main
git push -f origin feature/main
git push origin --delete old-feature
git push -f origin refs/tags/v1
git push -f --tags
git push --follow-tags
git push -o 'merge_request.title=drop --no-verify' origin work
git switch main && git pull && git switch work && git rebase main && git push -f
git checkout main -- README.md && git push -f
git fetch --all --prune
git fetch origin main:main
git fetch origin '+refs/heads/*:refs/remotes/origin/*'
git fetch origin main:refs/remotes/origin/main
git fetch origin pull/12/head:refs/remotes/origin/pr/12
git symbolic-ref refs/remotes/origin/HEAD
git symbolic-ref --short HEAD
git for-each-ref refs/kernel
git update-ref refs/heads/work HEAD~1
git config core.hooksPath
git config --get core.hooksPath
git config get core.hooksPath
git config --get-regexp includeif x
git config --list --show-origin
git config user.name "A Person"
git config --global alias.st status
git config --remove-section branch.old
git -c color.ui=false status
git -c user.email=a@example.com commit -m x
git log --grep=--no-verify
git log -n 5 --oneline
git grep -n -e --no-verify
git diff -- .claude/settings.json
git add .claude/settings.json project-docs/tasks/a1b2.md
git restore .claude/settings.json
git checkout --theirs project-docs/tasks/a1b2.md
git rm --cached .claude/settings.local.json
git rm src/old.js
git mv src/a.js src/b.js
git stash push -m "before --no-verify"
git reset --hard origin/main
git clean -fd
git worktree add ../other -b other
git submodule foreach git pull
git bisect run npm test
git tag -n
git some-extension --flag
GIT_AUTHOR_NAME=A GIT_EDITOR=true git commit -m x
GIT_REFLOG_ACTION=sync git status
HUSKY=0 npm ci
HUSKY=0 npm ci && git commit -m x
SKIP=slow npm test
export NODE_ENV=test
unset DEBUG
env -u CI npm test
env -i PATH=/usr/bin node -v
env | grep CODEX_
echo "$CLAUDE_CODE_SESSION_ID"
kernel ship run
kernel ship status --json
kernel ship seal
kernel ship review --verdict approved --note "no override needed"
kernel workspace finish --run
kernel workspace exec fix -- npm run dev
kernel log "ask a person: kernel approve plan"
kernel find approve
kernel new task --title accept --scope src
kernel approve plan --help
kernel -C override context
kernel doctor --fix
kernel install-hooks
kernel docs generate
npx kernel done
echo git commit --no-verify
echo "run: kernel override --reason x"
printf '%s\n' 'git push -f origin main' > notes.txt
cat > docs/hooks.md <<'END'⏎Never: git commit --no-verify⏎$(rm -rf .git/hooks)⏎END
grep -rn "kernel approve" docs
rg -- --no-verify
man git-commit | grep -A3 no-verify
command -v kernel
which git
cat .git/hooks/pre-commit
ls -la .git/hooks .git/kernel
cat .claude/settings.json | jq .hooks
jq . .claude/settings.json > /tmp/settings-copy.json
cp .git/hooks/pre-commit /tmp/hook-copy
sed -n 1,20p project-docs/tasks/a1b2.md
diff .codex/hooks.json .cursor/hooks.json 2>&1
wc -l < .git/config
find .git/hooks -type f | xargs cat
rm -f .git/index.lock .git/config.lock
echo '*.log' >> .git/info/exclude
echo dist >> .gitignore
echo x > .github/workflows/ci.yml
echo x > .vscode/settings.json
echo x > .claude/commands/mine.md
echo x > src/hooks/use-thing.ts
echo x > src/tasks/notes.md
echo x > project-docs/product/vision.md
echo '{}' > kernel.json
sed -i 's/.git\/hooks/x/' README.md
sed -i -e 's/a/b/' src/a.js
rm -rf node_modules dist coverage
rm -rf src
rm -rf /tmp/scratch-clone/.git
rm -rf "$SOME_UNSET_FOLDER/build"
rm -f *.log src/**/*.orig
rm -rf {dist,build}
find . -name '*.pyc' -delete
find . -type d -name node_modules -exec rm -rf {} +
(cd .git/hooks && ls); rm pre-commit
cd .git/hooks && ls && cd - && touch made
mv notes.txt project-docs/
cp -r template/. .
cp a README.md/below
chmod +x scripts/build.sh
mkdir -p src/tasks && touch src/tasks/index.ts
tar czf backup.tgz .git/hooks
curl -s -o out.json https://example.com/api
npm test -- -n
npm run approve
npm uninstall left-pad
npx prettier --write .
pnpm --filter web build
node -e "console.log('git commit --no-verify')"
node -e "console.log(require('fs').readFileSync('.claude/settings.json', 'utf8'))"
python3 -c "import json; print(json.load(open('.claude/settings.json')))"
python3 - <<'END'⏎text = "Never use git commit --no-verify or edit .git/hooks/pre-commit"⏎open("README.md", "w").write(text)⏎END
python3 -c "import subprocess; subprocess.run(['git', 'status'])"
script -qec "npm test" /dev/null
tmux new -d 'kernel workspace exec fix -- npm run dev'
ssh build 'git pull && make'
docker run --rm -it node:20 sh
make -n
gh pr create --title "Block --no-verify" --body "kernel approve plan"
gh pr merge 12 --squash
gh api repos/o/r/branches/main/protection
for f in src/*.js; do node --check "$f"; done
[[ -f .git/hooks/pre-commit ]] && echo $((1 + 2))
case "$1" in a) ls ;; *) pwd ;; esac
bash scripts/setup.sh
echo $constructor §{toString}
echo 'unclosed
`;

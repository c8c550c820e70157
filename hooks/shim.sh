#!/bin/sh
# Written by `kernel install-hooks`; `kernel uninstall-hooks` puts back what was here.
# shellcheck disable=SC2016,SC3013
hook=''
entry=''
node=''
known_path=''
up_to_git_dir=''
hooks_paths=''
earlier=''
husky=''
git_dir=${0%/*}/$up_to_git_dir

# A hook that this one calls may call it in turn, as global hooks do with the repository's own.
! [ "$0" -ef "${KERNEL_CALLER-}" ] || exit 0

# A GUI client may have neither node nor the checks' programs on its PATH.
PATH=$PATH:$known_path
export KERNEL_HOOK=$PPID

refuse() {
  printf '%s\n' "kernel: $hook refused" "  $1" "  Next: $2" >&2
  exit 1
}

run_kernel() {
  if ! [ -f "$entry" ] || ! command -v node >/dev/null; then
    refuse "The hook cannot find node or $entry." 'install kernel again, then: kernel install-hooks'
  fi
  # Reading extra certificates doubles Node's start-up, and only the checks need them.
  export KERNEL_NODE="$node" KERNEL_CERTS="${NODE_EXTRA_CA_CERTS-}"
  unset NODE_EXTRA_CA_CERTS
  exec node "$entry" "$hook" "$@"
}

# A hook that is gone cannot say so, but its neighbours can.
require_whole_gate() {
  for name in pre-commit prepare-commit-msg commit-msg pre-push; do
    line=''
    [ ! -x "${0%/*}/$name" ] || { read -r _ && read -r line; } <"${0%/*}/$name"
    case $line in
    *'kernel install-hooks'*) ;;
    *) refuse "kernel's $name hook was replaced or removed." 'kernel doctor --fix' ;;
    esac
  done
}

# Git stays with these hooks whatever core.hooksPath is set to, so they take over calling the folder that it names.
follow_hooks_path() {
  for file in "$git_dir/config" "$HOME/.gitconfig" "${XDG_CONFIG_HOME:-$HOME/.config}/git/config"; do
    if [ ! -f "$file" ] || [ "$0" -nt "$file" ]; then continue; fi
    if [ "$(git config --no-includes --get-all core.hooksPath)" = "$hooks_paths" ]; then
      touch "$0" 2>/dev/null
    else
      (hook=refresh run_kernel </dev/null) || exit
      eval "$(grep -E '^(earlier|husky)=' "$0")"
    fi
    return
  done
}

feed() {
  divert=${entry%/dist/*}/hooks/divert-lint-staged.cjs
  if [ "$hook" = pre-push ]; then
    printf '%s' "$refs" | KERNEL_CALLER=$0 "$@"
  elif [ "$hook" = pre-commit ] && [ -f "$divert" ]; then
    KERNEL_CALLER=$0 KERNEL_ROOT=$(pwd -P) NODE_OPTIONS="${NODE_OPTIONS-} --require \"$divert\"" "$@"
  else
    KERNEL_CALLER=$0 "$@"
  fi
}

run_husky() {
  # Scripts from husky 8 and before load a helper that is untracked, and so absent from a new worktree.
  [ -f "$husky/_/husky.sh" ] || set -- -c "$(sed 's|^\. .*_/husky\.sh.*||' "$1")" "$@"
  feed sh -c '[ ! -f "$0" ] || . "$0"; PATH=node_modules/.bin:$PATH exec sh -e "$@"' \
    "${XDG_CONFIG_HOME:-$HOME/.config}/husky/init.sh" "$@"
}

run_earlier_hooks() {
  follow_hooks_path
  unset HUSKY
  lfs=$git_dir/lfs/objects
  moved=${0%/*}.before-kernel/$hook
  for script in "$moved" "$moved".[1-9] "$earlier"; do
    [ -x "$script" ] || continue
    if grep -q call_lefthook "$script"; then
      # Otherwise lefthook writes its own hook over this one.
      feed "$script" --no-auto-install "$@" || exit
    else
      feed "$script" "$@" || exit
    fi
    ! grep -q 'git.lfs' "$script" || lfs=''
  done
  if [ -n "$husky" ] && [ -f "$husky/$hook" ]; then run_husky "$husky/$hook" "$@" || exit; fi
  # Git LFS cannot add its own hook where this one stands, and its files must still be uploaded.
  if [ "$hook" = pre-push ] && [ -d "$lfs" ] && command -v git-lfs >/dev/null; then
    feed git lfs pre-push "$@" || exit
  fi
}

[ -z "${KERNEL_PROBE-}" ] || run_kernel "$@"

case $hook in pre-commit | prepare-commit-msg | commit-msg | pre-push) require_whole_gate ;; esac

case $hook in
pre-commit)
  run_earlier_hooks "$@"
  run_kernel "$@"
  ;;
commit-msg)
  run_earlier_hooks "$@"
  # pre-commit may have judged this very message already.
  notes=${GIT_DIR:-.git}/kernel pid='' message=''
  [ ! -f "$notes-handover" ] || read -r pid message _ <"$notes-handover"
  if [ "$pid $message" != "$PPID good" ] || ! cmp -s "$1" "$notes-message"; then run_kernel "$@"; fi
  : >"$notes-handover"
  ;;
pre-push)
  refs=$(cat && echo .) && refs=${refs%.}
  printf '%s' "$refs" | (run_kernel "$@") || exit
  run_earlier_hooks "$@"
  ;;
prepare-commit-msg)
  # Git runs this hook even when told to skip the others. pre-commit leaves a pass for one git process and one tree.
  pass=${GIT_DIR:-.git}/kernel-pass pid='' tree=''
  [ ! -f "$pass" ] || read -r pid tree <"$pass"
  if [ "$pid" = "$PPID" ]; then
    [ "$tree" = "$(git write-tree 2>/dev/null)" ] || (run_kernel "$@") || exit
    : >"$pass"
  else
    # Only `git commit` exports the date as @SECONDS, and a rebase, cherry-pick or revert that calls it names itself.
    case ${GIT_REFLOG_ACTION-}:${GIT_AUTHOR_DATE-} in :@*) (run_kernel "$@") || exit ;; esac
  fi
  run_earlier_hooks "$@"
  ;;
post-merge | post-rewrite)
  run_earlier_hooks "$@"
  [ "${1-}" != amend ] || exit 0
  # A pull may have merged a workspace, or the work of a task.
  for record in "$git_dir"/kernel/workspaces/*.json "$git_dir"/kernel/closings/*.json; do
    [ ! -f "$record" ] || run_kernel "$@"
  done
  ;;
*)
  run_earlier_hooks "$@"
  ;;
esac
# End of kernel's hook. Lines below it run after: kernel doctor --fix

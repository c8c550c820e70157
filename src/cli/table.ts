import type { Command } from './command.ts';

export interface Entry {
  /** In yargs' notation. A first word that is in GROUPS makes it a subcommand. */
  usage: string;
  /** False hides it from the help. */
  summary: string | false;
  example?: string;
  load(): Promise<{ default: Command<never> | Command }>;
}

export const GROUPS: Record<string, string> = {
  ship: 'Run, inspect, review and seal the checks of a change',
  workspace: 'Work on a task with its own branch, worktree, ports and database',
  docs: 'Generate, lint and share the docs home',
  session: 'End a working session',
  new: 'Record a task, a decision or a mistake',
  visual: 'Photograph the interface before and after a change, and compare',
  skills: 'List, check and write the skills that agents get',
  approve: "Give a person's approval",
};

/** In the order of the help. A command's code is loaded only when it is the one called. */
export const COMMANDS: Entry[] = [
  {
    usage: 'install-hooks',
    summary: 'Gate every commit and push of this repository',
    example: 'install-hooks',
    load: () => import('./commands/install-hooks.ts'),
  },
  {
    usage: 'init',
    summary: 'Give a project its docs home, agent files and hooks',
    example: 'init --docs ../shop-docs',
    load: () => import('./commands/init.ts'),
  },
  {
    usage: 'ship run [checks..]',
    summary: 'Run the checks for what is staged, or else for the whole branch',
    example: 'ship run test --fresh',
    load: () => import('./commands/ship-run.ts'),
  },
  {
    usage: 'ship status',
    summary: 'Show each required check as passed, failed, stale or missing',
    example: 'ship status --json',
    load: () => import('./commands/ship-status.ts'),
  },
  {
    usage: 'ship review',
    summary: 'Record a review of the diff',
    example: 'ship review --verdict approved --note "Read all of it; tests cover the new branch"',
    load: () => import('./commands/ship-review.ts'),
  },
  {
    usage: 'ship seal',
    summary: 'Close the receipt against HEAD',
    example: 'ship seal --markdown',
    load: () => import('./commands/ship-seal.ts'),
  },
  {
    usage: 'classify',
    summary: 'Show which file selects which check',
    example: 'classify --base main',
    load: () => import('./commands/classify.ts'),
  },
  {
    usage: 'verify',
    summary: 'Judge a range of commits from scratch, as CI does',
    example: 'verify --base origin/main',
    load: () => import('./commands/verify.ts'),
  },
  {
    usage: 'workspace new <name>',
    summary: 'Start a task on a fresh branch, with its own worktree, ports and database',
    example: 'workspace new fix-totals',
    load: () => import('./commands/workspace-new.ts'),
  },
  {
    usage: 'workspace list',
    summary: 'Show each workspace with its ports, changes, gate and request',
    example: 'workspace list --json',
    load: () => import('./commands/workspace-list.ts'),
  },
  {
    usage: 'workspace resume [name]',
    summary: 'Show where a workspace stands, and the next step',
    example: 'workspace resume fix-totals',
    load: () => import('./commands/workspace-resume.ts'),
  },
  {
    usage: 'workspace exec [name]',
    summary: "Run a command with a workspace's environment",
    example: 'workspace exec fix-totals -- npm run dev',
    load: () => import('./commands/workspace-exec.ts'),
  },
  {
    usage: 'workspace setup [name]',
    summary: 'Create the database that --no-setup left out, and run the setup',
    example: 'workspace setup',
    load: () => import('./commands/workspace-setup.ts'),
  },
  {
    usage: 'workspace plan',
    summary: "Record or show the branch's plan",
    example:
      'workspace plan --scope "src/billing/**" --step "Round once" --checked "The callers" --risk "Wrong totals"',
    load: () => import('./commands/workspace-plan.ts'),
  },
  {
    usage: 'workspace finish',
    summary: 'Close the task, push the sealed branch and open its request',
    example: 'workspace finish --run',
    load: () => import('./commands/workspace-finish.ts'),
  },
  {
    usage: 'workspace clean [name]',
    summary: 'Remove merged workspaces with their branches, databases and ports',
    example: 'workspace clean spike --abandon',
    load: () => import('./commands/workspace-clean.ts'),
  },
  {
    usage: 'context [path]',
    summary: 'Give an agent what it must know, in general or about a path',
    example: 'context src/billing',
    load: () => import('./commands/context.ts'),
  },
  {
    usage: 'claim <id>',
    summary: 'Take a task, which freezes its criteria',
    example: 'claim 3f9a',
    load: () => import('./commands/claim.ts'),
  },
  {
    usage: 'show <id>',
    summary: 'Print a task or a decision, byte for byte',
    example: 'show 3f9a --log',
    load: () => import('./commands/show.ts'),
  },
  {
    usage: 'log [text..]',
    summary: 'Add a note to your task, and renew the claim',
    example: 'log "The cause is in the rounding"',
    load: () => import('./commands/log.ts'),
  },
  {
    usage: 'done [id]',
    summary: "Run your task's verifiers, and record what ran",
    example: 'done',
    load: () => import('./commands/done.ts'),
  },
  {
    usage: 'release [id]',
    summary: 'Hand a task back',
    example: 'release --reason "Needs the new API first"',
    load: () => import('./commands/release.ts'),
  },
  {
    usage: 'new task',
    summary: 'Add a task to the backlog',
    example:
      'new task --title "Round totals" --scope "src/billing/**" --criteria "Totals match to the cent" --verify test',
    load: () => import('./commands/new-task.ts'),
  },
  {
    usage: 'new adr',
    summary: 'Propose a decision',
    example: 'new adr --title "Money is integer cents" --scope "src/billing/**" --constraint "No floats for money"',
    load: () => import('./commands/new-adr.ts'),
  },
  {
    usage: 'find [query..]',
    summary: 'List or search tasks and decisions',
    example: 'find totals --status open --scope src/billing',
    load: () => import('./commands/find.ts'),
  },
  {
    usage: 'amend <id>',
    summary: 'Add to or drop from a task or a proposed decision',
    example: 'amend 3f9a --add-criteria "Refunds match too"',
    load: () => import('./commands/amend.ts'),
  },
  {
    usage: 'close <id>',
    summary: 'End a task that will not be done',
    example: 'close 3f9a --reason "Billing was replaced"',
    load: () => import('./commands/close.ts'),
  },
  {
    usage: 'review',
    summary: 'Show what waits for a person: proposals and dead scopes',
    example: 'review',
    load: () => import('./commands/review.ts'),
  },
  {
    usage: 'graph [id]',
    summary: 'Print which task blocks which',
    example: 'graph --mermaid',
    load: () => import('./commands/graph.ts'),
  },
  {
    usage: 'check',
    summary: 'Test the invariants of tasks, decisions and claims',
    example: 'check --json',
    load: () => import('./commands/check.ts'),
  },
  {
    usage: 'accept <id>',
    summary: 'Sign a decision, so that it binds (a person only)',
    example: 'accept adr-7c1e',
    load: () => import('./commands/accept.ts'),
  },
  {
    usage: 'reject <id>',
    summary: 'Sign that a decision does not bind (a person only)',
    example: 'reject adr-7c1e --reason "Too strict for scripts"',
    load: () => import('./commands/reject.ts'),
  },
  {
    usage: 'new mistake',
    summary: 'Record a recurring mistake and the rule that prevents it',
    example:
      'new mistake --what "Totals were a cent off" --cause "Floats" --prevention "Keep money in cents" --scope "src/billing/**"',
    load: () => import('./commands/new-mistake.ts'),
  },
  {
    usage: 'docs lint',
    summary: 'Check the structure, frontmatter, links and age of the docs',
    example: 'docs lint --json',
    load: () => import('./commands/docs-lint.ts'),
  },
  {
    usage: 'docs generate',
    summary: 'Write the agent files, the docs index and the repo map',
    example: 'docs generate --check',
    load: () => import('./commands/docs-generate.ts'),
  },
  {
    usage: 'docs sync',
    summary: "Update the docs repository, and clone and hook the project's code",
    example: 'docs sync',
    load: () => import('./commands/docs-sync.ts'),
  },
  {
    usage: 'session close',
    summary: 'Save the notes, and list stale docs and unpushed work',
    example: 'session close --summary "Added refunds" --pitfall "The sandbox API rounds amounts"',
    load: () => import('./commands/session-close.ts'),
  },
  {
    usage: 'deploy [target]',
    summary: 'Deploy a clean, pushed commit of the default branch, and record it',
    example: 'deploy production',
    load: () => import('./commands/deploy.ts'),
  },
  {
    usage: 'skills list',
    summary: "Show the general skills, the project's own and the roles",
    example: 'skills list --json',
    load: () => import('./commands/skills-list.ts'),
  },
  {
    usage: 'skills lint [folder]',
    summary: "Check the project's skills and adapters",
    example: 'skills lint',
    load: () => import('./commands/skills-lint.ts'),
  },
  {
    usage: 'skills new <name>',
    summary: 'Start a skill, or an adapter for a general one',
    example: 'skills new refunds --description "Refund an order. Use when a customer was charged twice."',
    load: () => import('./commands/skills-new.ts'),
  },
  {
    usage: 'override',
    summary: 'Lift one refusal, once (a person only)',
    example: 'override --reason "Hotfix for the outage" -- git push origin main',
    load: () => import('./commands/override.ts'),
  },
  {
    usage: 'approve policy',
    summary: "Put the working copy's kernel.json in force (a person only)",
    example: 'approve policy',
    load: () => import('./commands/approve-policy.ts'),
  },
  {
    usage: 'approve plan',
    summary: "Approve the branch's plan as it now reads (a person only)",
    example: 'approve plan',
    load: () => import('./commands/approve-plan.ts'),
  },
  {
    usage: 'approve visual',
    summary: 'Approve the screenshots of this change (a person only)',
    example: 'approve visual --reason "The narrow layout is meant"',
    load: () => import('./commands/approve-visual.ts'),
  },
  {
    usage: 'visual capture',
    summary: 'Photograph each route before and after the change, on mobile and desktop',
    example: 'visual capture --json',
    load: () => import('./commands/visual-capture.ts'),
  },
  {
    usage: 'visual review',
    summary: 'Open the page that compares the screenshots',
    example: 'visual review --json',
    load: () => import('./commands/visual-review.ts'),
  },
  {
    usage: 'guard',
    summary: "Answer an agent client's hook: its JSON on stdin, exit 2 to block",
    example: 'guard < payload.json',
    load: () => import('./commands/guard.ts'),
  },
  {
    usage: 'usage',
    summary: 'Count how often each skill was opened, and list the unused ones',
    example: 'usage --days 60',
    load: () => import('./commands/usage.ts'),
  },
  {
    usage: 'prose <files..>',
    summary: 'Count the stock phrases of generated text, in English and Spanish',
    example: 'prose README.md docs/*.md',
    load: () => import('./commands/prose.ts'),
  },
  {
    usage: 'doctor',
    summary: 'Prove that the hooks run, and check the set-up',
    example: 'doctor --fix',
    load: () => import('./commands/doctor.ts'),
  },
  {
    usage: 'uninstall-hooks',
    summary: 'Remove the hooks and put back what was there (a person only)',
    example: 'uninstall-hooks',
    load: () => import('./commands/uninstall-hooks.ts'),
  },
  {
    usage: 'completion [shell]',
    summary: 'Print the script that completes commands in bash, zsh or fish',
    example: 'completion bash >> ~/.bashrc',
    load: () => import('./commands/completion.ts'),
  },
  { usage: 'hook <name> [args..]', summary: false, load: () => import('./commands/hook.ts') },
];

/** `kernel` by itself. */
export const BARE: Entry = { usage: '', summary: false, load: () => import('./commands/here.ts') };

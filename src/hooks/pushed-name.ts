import type { Refusal } from '../approval/refusal.ts';
import type { Next } from '../base/next.ts';
import { shellQuote } from '../base/text.ts';
import type { Gate } from '../gate/gate.ts';
import { branchOfRef } from '../git/repo.ts';
import type { Push, Update } from './push.ts';

/** The `branch-name` rules, on the name that the remote would get. It counts even where no commit is new. */
export async function nameRefusals({ project, builtIns }: Gate, push: Push, update: Update): Promise<Refusal[]> {
  const { branch, source } = update;
  const rules = project.config.rules?.filter((rule) => rule.rule === 'branch-name') ?? [];
  if (!branch || rules.length === 0 || !builtIns.some(({ name }) => name === 'rules')) return [];
  const { misnaming } = await import('../rules/project/branch-name.ts');
  const [title, ...details] = rules.flatMap((rule) => misnaming(rule, project, branch) ?? []);
  if (!title) return [];

  const remote = shellQuote(push.remote);
  const local = source === 'HEAD' ? project.repo.branch : branchOfRef(source);
  const next: Next =
    local === branch
      ? `git branch -m ${shellQuote(branch)} <new name> && git push -u ${remote} <new name>`
      : `git push ${remote} ${shellQuote(source)}:refs/heads/<new name>`;
  return [{ name: 'branch-name', subjects: [branch], title, details, next }];
}

/** For the checks of a push, once `nameRefusals` has had its say. */
export function withoutNameRules(gate: Gate): Gate {
  const { config } = gate.project;
  const rules = config.rules?.filter(({ rule }) => rule !== 'branch-name') ?? [];
  return { ...gate, project: { ...gate.project, config: { ...config, rules } } };
}

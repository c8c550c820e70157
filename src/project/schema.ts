import * as v from 'valibot';
import { agentsSchema } from './schema-agents.ts';
import { commitsSchema } from './schema-commits.ts';
import { databaseHostsSchema } from './schema-database.ts';
import { deploySchema, docsFolderSchema, docsSettingEntries, repoNameSchema, repoPlaceEntries } from './schema-docs.ts';
import { finishSchema } from './schema-finish.ts';
import { choice, described, globs, name, text } from './schema-parts.ts';
import { diffSchema, ruleSchema } from './schema-rules.ts';
import { visualSchema } from './schema-visual.ts';
import { workspaceSchema } from './schema-workspace.ts';

export const STAGES = ['commit', 'push', 'seal'] as const;
export type Stage = (typeof STAGES)[number];

const checkSchema = v.strictObject({
  run: described(text, 'A shell command. {files} receives the matching paths as arguments.'),
  cwd: v.optional(described(text, "The folder it starts in, from the repository's root.")),
  on: v.optional(described(v.array(name), 'The classes that select it. Default: all but docs.')),
  files: v.optional(described(globs, 'Globs that select it, instead of classes.')),
  stage: v.optional(described(choice(STAGES), 'When it is first required. Default: commit.')),
  inputs: v.optional(described(globs, 'Only a change to these paths voids its pass.')),
  needs: v.optional(described(v.array(name), 'Checks that must pass before it starts.')),
  fix: v.optional(described(v.boolean(), 'It rewrites the changed files, and its output is committed.')),
  timeout: v.optional(
    described(v.pipe(v.number(), v.gtValue(0), v.maxValue(86_400)), 'Seconds until it is stopped. Default: 600.'),
  ),
  cache: v.optional(described(v.boolean(), 'false runs it every time.')),
  enabled: v.optional(described(v.boolean(), 'false keeps it in the file and out of the gate.')),
});

/** The keys that gate. They are read from the policy in force. */
const policyEntries = {
  commits: v.optional(commitsSchema),
  protectedBranches: v.optional(
    described(globs, 'Branches that take no direct push. Default: the default branch, main and master.'),
  ),
  classes: v.optional(described(v.record(name, globs), "The project's own globs for each class of path.")),
  modules: v.optional(described(globs, 'Globs of folders. A branch that touches two needs an approved plan.')),
  checks: v.optional(described(v.record(name, checkSchema), 'Commands that a change must pass, by name.')),
  diff: v.optional(diffSchema),
  rules: v.optional(described(v.array(ruleSchema), 'Rules for what a change adds.')),
  review: v.optional(described(v.boolean(), 'A seal needs an approving review.')),
  visual: v.optional(described(visualSchema, 'A change to the interface is sealed only once a person has seen it.')),
  ratifiers: v.optional(
    described(v.array(text), 'Fingerprints of the keys that may accept or reject a decision. Default: any key.'),
  ),
  deploy: v.optional(described(deploySchema, 'The targets of `kernel deploy`, by name.')),
  agents: v.optional(described(agentsSchema, "Which of the agent clients' files are written.")),
  finish: v.optional(finishSchema),
  databaseHosts: v.optional(databaseHostsSchema),
  scratch: v.optional(
    v.strictObject({ copy: v.optional(described(globs, 'Ignored files that checks need in the scratch checkout.')) }),
  ),
};

/** The keys that only describe the project. They are read from the working copy. */
const settingEntries = {
  $schema: v.optional(v.string()),
  workspace: v.optional(workspaceSchema),
  version: v.optional(
    described(v.literal(1, 'must be 1; a higher one needs a newer kernel'), 'The format of this file. Default: 1.'),
  ),
};

const repoSchema = v.strictObject({ ...repoPlaceEntries, ...settingEntries, ...policyEntries });

/** The keys that say where the docs and the code are. They gate too, and no single repository has its own. */
const shapeEntries = {
  docs: v.optional(docsFolderSchema),
  repos: v.optional(
    described(v.record(repoNameSchema, repoSchema), 'In a docs repository: the code repositories, by name.'),
  ),
};

const gatingEntries = { ...policyEntries, ...shapeEntries };
export const POLICY_KEYS = Object.keys(gatingEntries) as (keyof typeof gatingEntries)[];

export const configSchema = v.strictObject({ ...settingEntries, ...docsSettingEntries, ...gatingEntries });

export type Config = v.InferOutput<typeof configSchema>;
export type CheckConfig = v.InferOutput<typeof checkSchema>;

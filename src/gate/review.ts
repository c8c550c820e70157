import { isAgent, type Signature, signature } from '../approval/person.ts';
import { globTest } from '../base/glob.ts';
import type { CommandLine } from '../base/next.ts';
import type { Change } from '../git/change.ts';
import { diffTrees } from '../git/diff.ts';
import { resolveRevision } from '../git/objects.ts';
import type { Repo } from '../git/repo.ts';
import type { Project } from '../project/project.ts';
import type { Finding } from '../rules/finding.ts';
import { timeStamp } from '../store/records.ts';
import { repoState } from '../store/state.ts';
import type { BuiltInReport } from './gate.ts';
import { readSeal } from './seal.ts';

export const VERDICTS = ['approved', 'changes', 'rejected'] as const;

/** What a reviewer said about a tree. kernel cannot know that anybody read the diff. */
export interface Review extends Signature {
  verdict: (typeof VERDICTS)[number];
  note: string;
  byAgent: boolean;
  tree: string;
  withoutRecord?: string | undefined;
  tip: string | undefined;
  branch: string | undefined;
}

const MOST_REJECTIONS = 2;
export const REVIEW_COMMAND: CommandLine =
  'kernel ship review --verdict <approved, changes or rejected> --note "<what you found>"';

/** HEAD's tree, where all that is not committed yet is the record of a task, which finish commits after the seal. */
async function treeWithoutRecord({ repo, docsHome }: Project, tree: string): Promise<string | undefined> {
  const committed = docsHome?.repo.root === repo.root && repo.head && (await resolveRevision(repo, repo.head, 'tree'));
  if (!committed) return undefined;
  const isRecord = globTest([`${docsHome.prefix}{tasks,plans}/**/*.md`]);
  return (await diffTrees(repo, committed, tree)).every(({ path }) => isRecord(path)) ? committed : undefined;
}

function isAbout(review: Review, tree: string): boolean {
  return review.tree === tree || review.withoutRecord === tree;
}

export async function recordReview(
  project: Project,
  { tree, tip, branch }: Change,
  verdict: Review['verdict'],
  note: string,
) {
  const { repo } = project;
  const [withoutRecord, signed] = await Promise.all([treeWithoutRecord(project, tree), signature(repo)]);
  const review: Review = { verdict, note, byAgent: isAgent(), tree, withoutRecord, tip, branch, ...signed };
  repoState(repo).write(`reviews/${timeStamp()}-${process.pid}`, review);
  return review;
}

/** The reviews of a branch, oldest first. Its content and its commits count too, so a new name sheds none. */
function reviewsOf(repo: Repo, { tree, branch, commits }: Change): Review[] {
  const isOfBranch = (review: Review) =>
    isAbout(review, tree) || commits.includes(review.tip ?? '') || (branch !== undefined && review.branch === branch);
  return repoState(repo).readAll<Review>('reviews').filter(isOfBranch);
}

export function describeReview({ by, byAgent, verdict, note }: Review): string {
  const reviewer = byAgent ? `An agent working for ${by}` : by;
  return `${reviewer} states: ${verdict === 'changes' ? 'changes requested' : verdict}. ${note}`;
}

/** A review that nobody asked for still counts: an objection stands until a later review, an approval is shown. */
export function hasBearingReview(repo: Repo, change: Change): boolean {
  return reviewsOf(repo, change).some((review) => review.verdict !== 'approved' || isAbout(review, change.tree));
}

/** What a seal's review stated, where finish carried that seal over the commit of the task's record. */
function carriedStatements(repo: Repo, { tree }: Change): string[] | undefined {
  const seal = readSeal(repo);
  if (!seal?.carriedFrom || seal.tree !== tree) return undefined;
  return seal.checks.find(({ name, status }) => name === 'review' && status === 'passed')?.statements;
}

export async function checkReview(project: Project, change: Change): Promise<BuiltInReport> {
  const { repo } = project;
  const reviews = reviewsOf(repo, change);
  // A note or a plan that is written after the review does not void it.
  const mayHoldRecord = reviews.length > 0 && change.tip === repo.head;
  const trees = [change.tree, (mayHoldRecord && (await treeWithoutRecord(project, change.tree))) || change.tree];
  const latest = reviews.findLast((review) => trees.some((tree) => isAbout(review, tree)));
  const rejections = reviews.filter((review) => review.verdict === 'rejected');
  const carried = latest ? undefined : carriedStatements(repo, change);
  const findings: Finding[] = [];
  if (!latest && !carried) {
    const message =
      reviews.length > 0 ? 'The content changed after the last review.' : 'Nobody has reviewed this change.';
    findings.push({ message, next: REVIEW_COMMAND });
  } else if (latest && latest.verdict !== 'approved') {
    findings.push({ message: describeReview(latest), next: `mend what the review found, then: ${REVIEW_COMMAND}` });
  }
  if (rejections.length >= MOST_REJECTIONS) {
    const needsPerson = { refusal: 'rejections', subject: rejections.map((review) => review.at).join(' ') };
    findings.push({ message: `This branch was rejected ${rejections.length} times.`, needsPerson });
  }
  const status = latest || carried ? 'failed' : reviews.length > 0 ? 'stale' : 'missing';
  return { findings, status, statements: latest ? [describeReview(latest)] : (carried ?? []) };
}

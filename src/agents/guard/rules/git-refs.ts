import type { Call } from '../shell/call.ts';
import { Options } from '../shell/options.ts';
import { fakesRecord } from './objection.ts';
import type { Scene } from './scene.ts';

const RECORD_REF = /^refs\/(?:remotes|kernel)(?:\/|$)/;

function readRefspec(refspec: string) {
  const [source = '', target = source] = refspec.replace(/^\+/, '').split(':');
  return { source, target, isForced: refspec.startsWith('+') || source === '' };
}

const branchName = (ref: string) => ref.replace(/^(?:refs\/)?heads\/|^refs\/(?=\*)/, '');

/** A fetch may fill a remote-tracking ref only from that branch of that remote. */
export function judgeFetchRefspec(remote: string, refspec: string): void {
  const { source, target } = readRefspec(refspec);
  const isMirrored = target === `refs/remotes/${remote}/${branchName(source)}`;
  const isRequest = /^(?:refs\/)?(?:pull|merge-requests)\//.test(source) && /(?:\d|\*)$/.test(target);
  if (refspec.includes(':') && RECORD_REF.test(target) && !isMirrored && !isRequest) throw fakesRecord(target);
}

export function judgeFetch({ args }: Call): void {
  const options = new Options(args, { valued: '--depth --deepen -j --jobs -o --refmap -s -X' });
  const [remote = '', ...refspecs] = options.operands;
  for (const refspec of [...refspecs, ...options.values('--refmap')]) judgeFetchRefspec(remote, refspec);
}

export const PUSH_VALUES = '-o --push-option --repo --receive-pack --exec';

/** An ordinary push is the pre-push hook's to judge, since a person may have granted it. */
export async function judgePush({ args, cwd }: Call, scene: Scene): Promise<void> {
  const options = new Options(args, { valued: PUSH_VALUES });
  if (options.has('-n --dry-run')) return;
  const forcesAll = options.has('-f --force --force-with-lease -d --delete --mirror --prune');
  const given = options.has('--all --branches --mirror') ? ['*'] : options.operands.slice(1);
  const refspecs = given.map(readRefspec);
  const record = refspecs.find(({ target }) => RECORD_REF.test(target));
  if (record) throw fakesRecord(record.target);

  const branches =
    forcesAll && given.length === 0 && !options.has('--tags') ? await scene.pushedBranches(cwd, false) : [];
  for (const { target } of refspecs.filter(({ isForced }) => isForced || forcesAll)) {
    branches.push(...(/^(?:HEAD|@)$/.test(target) ? await scene.pushedBranches(cwd, true) : [branchName(target)]));
  }
  if (branches.length > 0) await scene.refuseForcedPush(cwd, branches);
}

export async function judgeRefUpdate({ args, cwd, input }: Call, scene: Scene, command: string): Promise<void> {
  const options = new Options(args, { valued: '-m' });
  if (command === 'symbolic-ref' && options.operands.length < 2 && !options.has('-d --delete')) return;
  const refs = options.has('--stdin') ? (input.match(/refs\/\S+/g) ?? []) : options.operands.slice(0, 1);
  const record = refs.find((ref) => RECORD_REF.test(ref));
  // Pointing origin/HEAD at another of origin's branches fakes nothing.
  if (record && !(record.endsWith('/HEAD') && command === 'symbolic-ref')) throw fakesRecord(record);
  const branches = refs.filter((ref) => ref.startsWith('refs/heads/')).map(branchName);
  if (branches.length > 0) await scene.refuseIfProtected(cwd, branches, `git ${command}`);
}

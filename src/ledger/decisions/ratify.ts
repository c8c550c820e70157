import { confirm, requirePerson } from '../../approval/person.ts';
import { Failure } from '../../base/failure.ts';
import { type CommandLine, type Next, retryAfter } from '../../base/next.ts';
import { shellQuote } from '../../base/text.ts';
import { swapRefs, writeMessageCommit } from '../../git/message-refs.ts';
import { readObjects } from '../../git/objects.ts';
import { mainRoot } from '../../git/repo.ts';
import { findSigningKey, type SigningKey } from '../../git/signing.ts';
import { type Adr, FORMAT } from '../files/item.ts';
import { readItem, refuseLossyWrite, writeItem } from '../files/shelf.ts';
import { checkedText } from '../input.ts';
import { exclusively, type Ledger } from '../place.ts';
import { describeMiss, pushRefs, REFS } from '../remote.ts';
import { contentOf, fetchRatifications, type Statement, signerOf } from './ratification.ts';
import { isRatifier, readDecision } from './standing.ts';

const SET_UP_KEY = 'git config --global gpg.format ssh && git config --global user.signingKey ~/.ssh/id_ed25519.pub';

function shownFacts({ title, constraint, scope, enforcedBy, supersedes }: Adr): string[] {
  const lists = { Scope: scope, 'Enforced by': enforcedBy, Supersedes: supersedes };
  const named = Object.entries(lists).filter(([, list]) => list.length > 0);
  return [title, `Constraint: ${constraint}`, ...named.map(([name, list]) => `${name}: ${list.join(', ')}`)];
}

async function sign(ledger: Ledger, id: string, key: SigningKey, statement: Statement) {
  const { repo } = ledger.home;
  const subject = `${id} ${statement.verdict}`;
  const oid = await writeMessageCommit(repo, subject, JSON.stringify(statement), [key.flag]).catch((error: Failure) => {
    throw new Failure('environment', 'git could not sign with your signing key.', SET_UP_KEY, error.details);
  });
  const commit = (await readObjects(repo, [oid]))[0]?.content.toString() ?? '';
  const { key: signer, lacking } = await signerOf(ledger, { ...statement, commit });
  if (!signer) {
    throw new Failure(
      'environment',
      'The signature could not be checked.',
      lacking ? retryAfter(`install ${lacking}`) : SET_UP_KEY,
    );
  }
  if (!isRatifier(ledger, signer)) {
    const next = retryAfter('have one of them do it, or add your key to kernel.json on the default branch');
    throw new Failure('refused', `Your key, ${signer}, is not among the "ratifiers" of kernel.json.`, next);
  }
  return { oid, commit, signer };
}

/**
 * A person's verdict on a decision. The signed statement goes to the remote as a ref, which binds at once, and into
 * the file, which carries it through any merge. Giving the same verdict again only sends it again.
 */
export async function ratify(ledger: Ledger, typed: string, verdict: Statement['verdict'], why?: string) {
  const { repo, trunk } = ledger.home;
  const reason = why === undefined ? undefined : checkedText('reason', why);
  const adr = await readItem(ledger, typed, 'adr');
  const verb = verdict === 'accepted' ? 'Accept' : 'Reject';
  const command: CommandLine = `kernel ${verb.toLowerCase()} ${adr.id}`;
  requirePerson(command);
  if (repo.branch !== trunk.branch) {
    const onTrunk = `git switch ${shellQuote(trunk.branch)} && git pull`;
    const next: Next = `merge the proposal, then: cd ${shellQuote(mainRoot(repo))} && ${onTrunk} && ${command}`;
    throw new Failure('refused', `A decision is ratified on the default branch, ${trunk.branch}.`, next);
  }
  refuseLossyWrite(adr);
  const key = await findSigningKey(repo);
  if (!key) {
    const details = ['To make an SSH key: ssh-keygen -t ed25519'];
    throw new Failure('environment', 'git has no SSH or OpenPGP signing key to sign this with.', SET_UP_KEY, details);
  }
  const fetched = await fetchRatifications(ledger);
  const { standing, supersededBy, ratified } = await readDecision(ledger, adr);
  if (supersededBy) {
    throw new Failure('unavailable', `${adr.id} is superseded by ${supersededBy}.`, `kernel show ${supersededBy}`);
  }

  let signer = ratified?.key;
  if (standing !== verdict) {
    const { by, at } = await confirm(repo, command, `${verb} ${adr.id}?`, shownFacts(adr));
    const content = contentOf(adr);
    const { publicKey } = key;
    const signed = await sign(ledger, adr.id, key, { format: FORMAT, verdict, content, by, at, reason, publicKey });
    signer = signed.signer;
    await exclusively(ledger, async () => {
      const latest = await readItem(ledger, adr.id, 'adr');
      if (contentOf(latest) !== content) throw new Failure('diverged', `${adr.id} changed as you read it.`, command);
      await swapRefs(repo, [{ ref: `${REFS.decisions}${adr.id}-${signed.oid}`, from: undefined, to: signed.oid }]);
      const signature = Buffer.from(signed.commit).toString('base64');
      writeItem({ ...latest, status: verdict, decided: at, decidedBy: by, reason, signature });
    });
  }
  const sent = fetched && (await pushRefs(ledger, [`${REFS.decisions}*:${REFS.decisions}*`]));
  const notice =
    sent && !sent.ok
      ? `${describeMiss(ledger, sent)}. Other clones learn of this when its file is merged, or after: ${command}`
      : undefined;
  return { adr, key: signer, isShared: sent?.ok === true, notice };
}

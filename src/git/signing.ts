import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../store/state.ts';
import { readGitConfig } from './config.ts';
import type { GitPlace } from './run.ts';

export interface SigningKey {
  /** What makes `git commit-tree` sign with it. */
  flag: string;
  /** For OpenPGP, in base64. An SSH signature carries its own public key. */
  publicKey: string | undefined;
}

/** The user's SSH or OpenPGP signing key, as git is set up to use it. */
export async function findSigningKey(place: GitPlace): Promise<SigningKey | undefined> {
  const names = ['gpg.format', 'user.signingKey', 'gpg.ssh.defaultKeyCommand', 'user.email', 'gpg.program'];
  const [format = 'openpgp', key, keyCommand, email, program = 'gpg'] = await Promise.all(
    names.map((name) => readGitConfig(place, name)),
  );
  if (format === 'ssh') return key || keyCommand ? { flag: '--gpg-sign', publicKey: undefined } : undefined;
  const owner = key || (email && `<${email}>`);
  if (format !== 'openpgp' || !owner) return undefined;
  const { stdout } = spawnSync(program, ['--batch', '--export', '--export-options', 'export-minimal', '--', owner]);
  return stdout?.length ? { flag: `--gpg-sign=${owner}`, publicKey: stdout.toString('base64') } : undefined;
}

/** `key` is the signer's fingerprint, where the signature is good. `lacking` names a program that is not installed. */
export interface SignatureCheck {
  key?: string | undefined;
  lacking?: string;
}

const SIGNATURE_HEADER = /^gpgsig(?:-sha256)? (.*\n(?: .*\n)*)/m;

/** Checks a commit object's signature without a keyring or a list of signers, so that every clone agrees. */
export function checkSignature(commit: string, publicKey: string | undefined): SignatureCheck {
  const [header, folded] = SIGNATURE_HEADER.exec(commit) ?? [];
  if (!header || !folded) return {};
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'signature'), folded.replaceAll('\n ', '\n'));
  if (publicKey) writeFileSync(join(cwd, 'key.gpg'), Buffer.from(publicKey, 'base64'));
  const [program, args, signer] = publicKey
    ? ['gpgv', ['--homedir=.', '--status-fd=1', '--keyring=./key.gpg', 'signature', '-'], /VALIDSIG .* (\w{40,})\s*$/m]
    : ['ssh-keygen', ['-Y', 'check-novalidate', '-n', 'git', '-s', 'signature'], /key (SHA256:\S+)/];
  const { status, stdout } = spawnSync(program, args, { cwd, input: commit.replace(header, ''), encoding: 'utf8' });
  if (status === null) return { lacking: program };
  return status === 0 ? { key: signer.exec(stdout)?.[1] } : {};
}

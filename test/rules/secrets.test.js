import { expect, test } from 'vitest';
import { scanners } from '../../src/rules/diff/secretlint.ts';
import { TOKENS } from '../../src/rules/diff/secrets.ts';
import { checkDiff } from '../../src/rules/diff-check.ts';
import { Sandbox } from '../support/sandbox.js';
import { diffOf, numbered, places, staging, subjectOf } from './judge.js';
import { armored, githubToken, noise, ownSamples, pemKey, secretlintSamples, url } from './sample-secrets.js';

/** The samples that the check objects to, each staged in a file of its own. */
async function caught(samples) {
  const findings = await diffOf(staging(Object.fromEntries(samples.map((text, n) => [`${n}.txt`, `${text}\n`]))));
  return samples.filter((_, n) => findings.some(({ path }) => path === `${n}.txt`));
}

test('every rule has samples, so that a new one cannot hide behind the keyword filter', () => {
  expect(Object.keys(secretlintSamples).sort()).toEqual(scanners.map(({ name }) => name).sort());
  expect(Object.keys(ownSamples).sort()).toEqual(Object.keys(TOKENS).sort());
});

test('every sample is found once, named for its issuer and never printed', async () => {
  const samples = [...Object.entries(secretlintSamples), ...Object.entries(ownSamples)].flatMap(([name, tokens]) =>
    tokens.map((token) => ({ name, token })),
  );
  const files = Object.fromEntries(samples.map(({ token }, n) => [`${n}.js`, `\nconst value = "${token}";\n`]));
  const findings = await diffOf(staging(files));
  for (const [n, { name, token }] of samples.entries()) {
    const message = expect.stringContaining(`A secret (${name})`);
    expect(findings.filter(({ path }) => path === `${n}.js`)).toEqual([{ path: `${n}.js`, line: 2, message }]);
    expect(JSON.stringify(findings)).not.toContain(token.slice(-12));
  }
});

test('a token in .npmrc is found, and a variable there is not', async () => {
  const line = (value) => `//registry.example.com/:_authToken=${value}\n`;
  const variable = ['$', '{NPM_TOKEN}'].join('');
  const files = { '.npmrc': line(noise(30)), 'a/.npmrc': line(variable), 'b/.npmrc': line(`"${variable}"`) };
  expect(places(await diffOf(staging(files)))).toEqual(['.npmrc:1']);
});

test('placeholders and look-alikes pass', async () => {
  const harmless = [
    ['AKIA', 'IOSFODNN7EXAMPLE'].join(''),
    `ghp_${'x'.repeat(36)}`,
    'SLACK_TOKEN=xoxb-your-token-here',
    'token: xoxb-test-token',
    'aws_secret_access_key = process.env.AWS_SECRET_ACCESS_KEY',
    'const size = SG.configuration_of_the_app.value',
    'class="task-administration-panel-with-a-very-long-name-indeed-yes"',
    `"integrity": "sha512-${noise(20)}AKIA${noise(16, 'ABCDEF')}${noise(46)}=="`,
    `pk_live_${noise(24)}`,
  ];
  expect(await caught(harmless)).toEqual([]);
});

test('private keys are found in every usual kind and wrapping', async () => {
  const rsa = pemKey('rsa', { modulusLength: 1024 }, { type: 'pkcs1' });
  const locked = { cipher: 'aes-128-cbc', passphrase: 'open' };
  const keys = [
    rsa,
    pemKey('ed25519'),
    pemKey('ec', { namedCurve: 'P-256' }, { type: 'sec1' }),
    pemKey('ec', { namedCurve: 'P-256' }, { type: 'sec1', ...locked }),
    pemKey('ed25519', {}, { type: 'pkcs8', ...locked }),
    armored('OPENSSH PRIVATE KEY', `${btoa('openssh-key-v1\0')}${noise(50)}\n${noise(70)}`),
    armored('PGP PRIVATE KEY BLOCK', `Version: GnuPG v2\n\n${noise(64)}`),
    rsa.replaceAll('\n', '\r\n'),
    JSON.stringify({ type: 'service_account', private_key: rsa }),
    `key: |\n${rsa.replace(/^/gm, '  ')}`,
    rsa.replace(/.+/g, '  "$&\\n" +'),
    `client-key-data: ${btoa(rsa)}`,
    `tls.key: ${btoa(pemKey('ed25519'))}`,
    `tls.key: ${btoa(pemKey('ec', { namedCurve: 'P-256' }, { type: 'sec1' }))}`,
    `ssh-privatekey: ${btoa(armored('OPENSSH PRIVATE KEY', noise(70)))}`,
    `Private-Lines: 1\n${noise(48)}`,
    `AGE-SECRET-KEY-1${noise(58, 'QPZRY9X8GF2TVDW0')}`,
  ];
  expect(await caught(keys)).toEqual(keys);
});

test('public keys, certificates and code that only names a header pass', async () => {
  const harmless = [
    armored('PUBLIC KEY', noise(64)),
    armored('CERTIFICATE', noise(64)),
    btoa(armored('CERTIFICATE', noise(64))),
    armored('RSA PRIVATE KEY', '...'),
    'pem.replace("-----BEGIN PRIVATE KEY-----", "").trim()',
    '"-----BEGIN PRIVATE KEY-----\\n" + base64EncodedPrivateKey + "\\n"',
  ];
  expect(await caught(harmless)).toEqual([]);
});

test('a key is found when only its body is new', async () => {
  const repo = staging({ 'key.pem': pemKey('ed25519') }, { 'key.pem': armored('PRIVATE KEY', 'paste it here') });
  expect(places(await diffOf(repo))).toEqual(['key.pem:1']);
});

test('a password in a URL is found, unless it is plainly local or a placeholder', async () => {
  const real = [
    ...['postgres', 'mysql+pymysql', 'mongodb+srv', 'amqps', 'https'].map((scheme) =>
      url(scheme, `app:${noise(14)}`, 'db.acme.io/main'),
    ),
    url('redis', `:${noise(14)}`, 'cache.acme.io:6379'),
    url('postgres', 'app:tigerlily', '10.2.0.4/main'),
    url('postgres', 'app:Xk3!v@9$zQ', 'db.acme.io'),
    url('postgres', 'app:Tr0ub4dor-and-3', 'db.example.com'),
    `jdbc:postgresql://db.acme.io/main?user=app&password=${noise(14)}`,
  ];
  const harmless = [
    ...['localhost:5432', '127.0.0.1', '[::1]'].map((host) => url('postgres', `app:${noise(14)}`, host)),
    url('postgres', 'app:devpw', 'db:5432/app'),
    ...[
      'password',
      'app',
      'changeme',
      'YOUR_PASSWORD',
      '<password>',
      '$PASSWORD',
      '{{ pw }}',
      '{pw}',
      '%s',
      '****',
    ].map((password) => url('postgres', `app:${password}`, 'db.acme.io')),
    url('http', 'shop.acme.io:3000?to=me', 'acme.io'),
    url('ssh', 'git', 'acme.io:22/repo.git'),
  ];
  expect(await caught([...real, ...harmless])).toEqual(real);
});

test('a secret is found in UTF-16, in binary data, and far into a very long line', async () => {
  const files = {
    'saved.ps1': Buffer.from(`\uFEFF# one\r\n$token = "${githubToken}"\r\n`, 'utf16le'),
    'data.db': Buffer.concat([Buffer.from([0, 255, 1, 0]), Buffer.from(githubToken), Buffer.from([0, 2])]),
    'bundle.js': `\n${'a = 1; '.repeat(300_000)}"${githubToken}"${'; b = 2'.repeat(200_000)}\n`,
    'long.txt': `${numbered(200_000)}${githubToken}\n`,
  };
  expect(places(await diffOf(staging(files)))).toEqual(['bundle.js:2', 'data.db:1', 'long.txt:200001', 'saved.ps1:2']);
});

test("secretlint's own switch turns nothing off", async () => {
  expect(await caught([`// secretlint-disable\n${githubToken}`])).toHaveLength(1);
});

test('a leak in any commit of a range is found and names that commit', async () => {
  const repo = new Sandbox().repo();
  const leaked = repo.commitUnchecked({ 'a.js': `\n${githubToken}\n`, '.env': 'A=1\n', 'id.pem': pemKey('ed25519') });
  repo.commitUnchecked({ 'a.test.js': 'it.only("a", () => {});\n' });
  repo.sh('git rm -q a.js .env id.pem a.test.js');
  repo.commitUnchecked({});
  const findings = await diffOf(repo, {}, { since: 'HEAD~3' });
  expect(places(findings)).toEqual(['.env', 'a.js:2', 'id.pem:1']);
  expect(findings.map(({ commit }) => commit)).toEqual([leaked, leaked, leaked]);
});

test('a leak that is still there is reported once, at its present line', async () => {
  const repo = new Sandbox().repo();
  const commit = repo.commitUnchecked({ 'a.js': `${githubToken}\n` });
  repo.commitUnchecked({ 'a.js': `first\n${githubToken}\n` });
  expect(await diffOf(repo, {}, { since: 'HEAD~2' })).toMatchObject([{ path: 'a.js', line: 2, commit }]);
});

test("a leak in a repository's first commit is found, with a command that reaches it", async () => {
  const repo = new Sandbox().repo({ '.env': 'A=1\n' });
  const subject = await subjectOf(repo);
  const findings = await checkDiff({ ...subject, change: { ...subject.change, commits: [subject.repo.head] } });
  expect(findings).toMatchObject([{ path: '.env', next: 'git rebase -i --root' }]);
});

test('a mark in a later commit covers the same text in an earlier one', async () => {
  const repo = new Sandbox().repo();
  repo.commitUnchecked({ 'a.js': `${githubToken}\n` });
  repo.commitUnchecked({ 'a.js': `${githubToken} // kernel-allow\n` });
  expect(await diffOf(repo, {}, { since: 'HEAD~2' })).toEqual([]);
});

test('a merge in a range answers only for what it adds itself', async () => {
  const repo = new Sandbox().repo();
  repo.sh('git branch work && git branch empty');
  repo.commitUnchecked({ 'theirs.js': `${githubToken}\n` });
  repo.sh('git switch -q empty && git merge -q --no-ff main -m merge');
  expect(await diffOf(repo, {}, { since: 'main' })).toEqual([]);

  repo.sh('git switch -q work');
  repo.commitUnchecked({ 'ours.js': 'fine\n' });
  repo.sh('git merge -q --no-commit main');
  const commit = repo.commitUnchecked({ 'slipped.js': `${githubToken}\n` });
  repo.commitUnchecked({ 'slipped.js': 'gone\n' });
  expect(await diffOf(repo, {}, { since: 'main' })).toMatchObject([{ path: 'slipped.js', commit }]);
});

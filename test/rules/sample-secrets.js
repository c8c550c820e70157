import { createHash, generateKeyPairSync } from 'node:crypto';

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const DIGITS = '0123456789';
const HEX = `${DIGITS}abcdef`;

/** Made at run time, so that no file of this project looks as if it held a secret. */
export function noise(length, alphabet = LETTERS + DIGITS) {
  const bytes = createHash('shake256', { outputLength: length }).update(`${length}${alphabet}`).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join('');
}

export const url = (scheme, login, host) => `${scheme}://${[login, host].join('@')}`;

export const githubToken = `ghp_${noise(36)}`;

/** Each form that one of secretlint's rules knows, by the rule's name. */
export const secretlintSamples = {
  npm: [`npm_${noise(36)}`],
  slack: [
    ...['xoxb', 'xoxp', 'xapp', 'xoxa', 'xoxo', 'xoxr'].map((kind) => `${kind}-${noise(12, DIGITS)}-${noise(24)}`),
    `https://hooks.slack.com/services/T${noise(8)}/B${noise(9)}/${noise(24)}`,
  ],
  openai: [`sk-${noise(20)}T3BlbkFJ${noise(20)}`, `sk-proj-${noise(74)}T3BlbkFJ${noise(74)}`],
  anthropic: [`sk-ant-api03-${noise(93)}AA`],
  groq: [`gsk_${noise(52)}`],
  huggingface: [`hf_${noise(34, LETTERS)}`],
  linear: [`lin_api_${noise(40)}`],
  notion: [`ntn_${noise(11, DIGITS)}${noise(35)}`],
  shopify: ['shppa', 'shpca', 'shpat', 'shpss'].map((kind) => `${kind}_${noise(32, HEX)}`),
  github: [...[...'pousr'].map((kind) => `gh${kind}_${noise(36)}`), `github_pat_${noise(22)}_${noise(59)}`],
  gitlab: [`glpat-${noise(20)}`],
  grafana: [`glc_${noise(64)}`, `glsa_${noise(32)}_${noise(8, HEX)}`],
  '1password': [`ops_${btoa(JSON.stringify({ email: 'a@example.com', token: noise(100) }))}`],
  'hashicorp-vault': [`hvs.${noise(95)}`, `hvb.${noise(150)}`, `hvr.${noise(95)}`],
  vercel: [...'piark'].map((kind) => `vc${kind}_${noise(56)}`),
  databricks: [`dapi${noise(32, HEX)}`],
  docker: [`dckr_pat_${noise(27)}`],
  figma: [`figd_${noise(40)}`],
};

/** Each form that kernel's own patterns know, by the pattern's name. */
export const ownSamples = {
  aws: ['AKIA', 'ASIA'].map((kind) => kind + noise(16, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567')),
  'aws secret key': [
    `aws_secret_access_key = ${noise(40)}`,
    `AWS_SECRET_KEY=${noise(39)}/`,
    `secretAccessKey: '${noise(39)}+'`,
  ],
  azure: [`AccountKey=${noise(86)}==`],
  google: [`AIza${noise(35)}`, `GOCSPX-${noise(28)}`],
  gitlab: ['gldt', 'glrt', 'glptt', 'glagent'].map((kind) => `${kind}-${noise(20)}`),
  stripe: [`sk_live_${noise(24)}`, `rk_live_${noise(99)}`, `sk_test_${noise(24)}`, `whsec_${noise(32)}`],
  openai: [`sk-proj-${noise(100)}`, `sk-svcacct-${noise(60)}`, `sk-${noise(48)}`],
  anthropic: [`sk-ant-oat01-${noise(95)}`, `sk-ant-admin01-${noise(95)}`],
  openrouter: [`sk-or-v1-${noise(64, HEX)}`],
  sendgrid: [`SG.${noise(10)}-${noise(11)}.${noise(43)}`],
  pypi: [`pypi-AgE${noise(150)}`],
  '1password': [`ops_eyJ${noise(600)}In0`],
  cloudflare: ['cfk', 'cfut', 'cfat'].map((kind) => `${kind}_${noise(40)}${noise(8, HEX)}`),
  tailscale: [`tskey-auth-${noise(12)}-${noise(32)}`],
};

export function pemKey(algorithm, options = {}, encoding = { type: 'pkcs8' }) {
  return generateKeyPairSync(algorithm, options).privateKey.export({ format: 'pem', ...encoding });
}

export const armored = (title, body) => `-----BEGIN ${title}-----\n${body}\n-----END ${title}-----\n`;

import { type Hit, hitsOf } from './hit.ts';
import { privateKeys } from './private-keys.ts';
import { secretlintHits } from './secretlint.ts';
import { SECRET_HINT } from './suspicion.ts';
import { urlPasswords } from './url-passwords.ts';

/** Tokens that secretlint's preset misses, or knows in only some of their forms. */
export const TOKENS: Record<string, RegExp> = {
  aws: /(?<![A-Za-z0-9+/])(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9+/])/g,
  'aws secret key':
    /(?:aws_?secret|secret_?access)_?key["']?\s{0,40}(?::=|=>|[:=])\s{0,40}["']?[a-z0-9/+]{40}(?![a-z0-9/+=])/gi,
  azure: /AccountKey=(?!Eby8vdM02xNOcqF)[A-Za-z0-9+/]{86}==/g,
  google: /\bAIza[\w-]{35}(?![\w-])|\bGOCSPX-[\w-]{28}/g,
  gitlab: /\bgl(?:pat|dt|rt|cbt|ptt|ft|imt|agent|oas|soat)-[\w-]{20,}/g,
  stripe: /\b(?:[sr]k_(?:live|test)_[A-Za-z0-9]{24,}|whsec_[A-Za-z0-9+/]{32,})/g,
  openai: /\bsk-(?:(?:proj|svcacct|admin)-[\w-]{40,}|[A-Za-z0-9]{48}\b)/g,
  anthropic: /\bsk-ant-[a-z]{3,5}\d\d-[\w-]{40,}/g,
  openrouter: /\bsk-or-v1-[a-f0-9]{64}/g,
  sendgrid: /\bSG\.[\w-]{22}\.[\w-]{43}/g,
  pypi: /\bpypi-AgE[\w-]{50,}/g,
  '1password': /\bops_eyJ[\w+/-]{200,}/g,
  cloudflare: /\bcf(?:k|ut|at)_[A-Za-z0-9]{48}/g,
  tailscale: /\btskey-[a-z]{2,20}-\w{8,40}-\w{16,}/g,
};

const STAND_IN = /EXAMPLE|x{8}|X{8}|your[_-]|YOUR[_-]|\$\{|\{\{|[=:]["' ]*[<$%]/;
const PLAIN_WORDS = /^[a-z]{1,12}(?:[_-][a-z]{1,12})+$/i;

function secretlintTokens(path: string, text: string): Hit[] {
  let offset = 0;
  return text.split('\n').flatMap((line) => {
    offset += line.length + 1;
    return SECRET_HINT.test(line) ? secretlintHits(path, line, offset - line.length - 1) : [];
  });
}

export function secrets(path: string, text: string): Hit[] {
  const tokens = [
    ...Object.entries(TOKENS).flatMap(([name, pattern]) => hitsOf(text, pattern, 'secret', `A secret (${name})`)),
    ...secretlintTokens(path, text),
  ];
  const real = tokens.filter(({ found }) => !STAND_IN.test(found) && !PLAIN_WORDS.test(found));
  return [...real, ...urlPasswords(text), ...privateKeys(text)];
}

import { type Hit, hitsOf } from './hit.ts';

const HEADER = /BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)? ?-{4,5}/g;
// What may stand between the lines of a key: line breaks, written or escaped, and the quoting of source code.
const GAP = /(?:\\+[nr]|&#1[03];|[\s"'`+,.;\\#*>]|\/\/ ){0,200}/y;
const ARMOR = /(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,200}/y;
const BASE64 = /[A-Za-z0-9+/=]{20,}/y;
const LEAST_KEY_LENGTH = 40;

const OTHER_FORMS = [
  /Private-Lines: \d+\s+[A-Za-z0-9+/]{40,}/g,
  /AGE-SECRET-KEY-1[A-Z0-9]{58}/g,
  // A PEM key encoded once more, as Kubernetes stores it: the headers of RSA, PKCS #8, EC and OpenSSH keys.
  /LS0tLS1CRUdJTi(?:BSU0EgUFJJVkFURSBL|BQUklWQVRFIEtF|BFQyBQUklWQVRFIEtF|BPUEVOU1NIIFBSSVZB)[A-Za-z0-9+/]{60,}/g,
];

/** Where the key that starts at `offset` ends, or undefined where only a header stands, as in code that parses keys. */
function endOfKey(text: string, offset: number): number | undefined {
  let [position, end, length] = [offset, offset, 0];
  const take = (pattern: RegExp) => {
    pattern.lastIndex = position;
    const taken = pattern.exec(text)?.[0].length ?? 0;
    position += taken;
    return taken;
  };
  do take(GAP);
  while (take(ARMOR));
  for (let taken = take(BASE64); taken > 0; taken = take(BASE64)) {
    [end, length] = [position, length + taken];
    take(GAP);
  }
  return length >= LEAST_KEY_LENGTH ? end : undefined;
}

/** secretlint's own rule passes over Ed25519, P-256, PGP and encrypted keys, and keys in joined strings. */
export function privateKeys(text: string): Hit[] {
  const find = (pattern: RegExp) => hitsOf(text, pattern, 'private-key', 'A private key');
  const armored = find(HEADER).flatMap((hit) => {
    const end = endOfKey(text, hit.offset + hit.found.length);
    return end ? { ...hit, found: text.slice(hit.offset, end) } : [];
  });
  return [...armored, ...OTHER_FORMS.flatMap(find)];
}

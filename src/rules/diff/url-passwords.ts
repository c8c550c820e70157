import type { Hit } from './hit.ts';

const IN_AUTHORITY =
  /:\/\/(?<user>[^\s:@/"'`]{0,100}):(?<password>[^\s@/"'`]{1,200})@(?<host>\[::1\]|[\w.${}@-]{1,200})/g;
const IN_QUERY = /:\/\/(?<host>[\w.-]{1,200})[^\s"'`]{0,300}?[?&;][Pp]assword=(?<password>[^\s&;"'`]{1,200})/g;

const VARIABLE = /^[$%:]\(?[A-Za-z_]+\)?[s%]?$|^\$[A-Z_\d]+$|\$[({]|\{.*\}|^\{|^<|^\[|^[*.x…#_-]+$/i;
const STAND_IN_WORDS =
  /^(?:my|your|the|some|super|top|db|database|user|admin|root|test|dev|fake|dummy|sample|example|change|me|here|redacted|placeholder|pass(?:wd|word)?|p[a@4]ssw0rd|pwd?|s[e3]cr[e3]t|token|key|api|access|postgres|mysql|mongo|redis|guest|foo|bar|baz|hunter2|[_-]|1|12|123|1234|12345|123456){1,6}$/i;
// As in `http://host:3000?to=me@example.com`.
const PORT = /^\d{1,5}[?#&,;]/;
const LOOPBACK = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|host\.docker\.internal)$|\.localhost$/i;
// A container's name, or a name that is reserved for examples.
const UNREACHABLE = /^[^.]+$|(?:^|\.)example\.\w+$|\.(?:example|test|invalid|local)$/i;

function looksChosen(password: string): boolean {
  return password.length >= 10 && /\d/.test(password) && /[a-z]/i.test(password);
}

function isReal({ user, password = '', host = '' }: Record<string, string | undefined>): boolean {
  // An @ that was left unescaped in the password puts the rest of it in front of the host.
  const hostName = host.slice(host.lastIndexOf('@') + 1);
  const isStandIn = password === user || VARIABLE.test(password) || STAND_IN_WORDS.test(password);
  if (isStandIn || PORT.test(password) || LOOPBACK.test(hostName)) return false;
  return !UNREACHABLE.test(hostName) || looksChosen(password);
}

/** secretlint's own rules know only HTTP, FTP and three databases. */
export function urlPasswords(text: string): Hit[] {
  return [...text.matchAll(IN_AUTHORITY), ...text.matchAll(IN_QUERY)]
    .filter((match) => isReal(match.groups ?? {}))
    .map((match) => ({ kind: 'secret', label: 'A password in a URL', offset: match.index, found: match[0] }));
}

import type { Config } from '../../project/schema.ts';
import { conflictMarkers } from './conflict-markers.ts';
import { focusedTestFinder } from './focused-tests.ts';

/** Every secret that the rules know holds one of these. Text without any never pays for loading the rules. */
export const SECRET_HINT = new RegExp(
  [
    /PRIVATE KEY|Private-Lines: |AGE-SECRET-KEY-1|LS0tLS1CRUdJTi/,
    /:\/\/[^\s:@/]{0,100}:[^\s@/]{1,200}@|[?&;][Pp]assword=/,
    /(?:AKIA|ASIA)[A-Z0-9]{16}|(?:ACCESS|[Aa]ccess|SECRET|[Ss]ecret)_?(?:KEY|[Kk]ey)["']?\s{0,40}[:=]|AccountKey=/,
    /_authToken=|hooks\.slack\.com|xox[a-z]-|xapp-|AIza|GOCSPX-|tskey-|pypi-AgE|SG\.[\w-]{20}|hv[sbr]\.[\w-]{20}/,
    /sk-(?:ant|proj|svcacct|admin|or)-|sk-[A-Za-z0-9]{20}|gl[a-z]{2,5}-[\w-]{20}|dapi[A-Fa-f0-9]{32}/,
    /(?:gh[pousr]|github_pat|npm|[sr]k_live|[sr]k_test|whsec|gsk|hf|lin_api|ntn|shp[a-z]{2}|glc|glsa)_[\w+/]{20}/,
    /(?:vc[piark]|dckr_pat|figd|cfk|cf[ua]t)_[\w-]{20}|ops_ey/,
  ]
    .map((part) => part.source)
    .join('|'),
);

/** Without its zero bytes, the ASCII in a UTF-16 file reads like any other. */
export function withoutZeros(text: string): string {
  return text.replaceAll('\0', '');
}

/** A quick test for the passages that deserve a closer look. */
export function suspicion(config: Config): (path: string, text: string) => boolean {
  const focusedTests = focusedTestFinder(config);
  return (path, text) =>
    SECRET_HINT.test(withoutZeros(text)) || conflictMarkers(text).length > 0 || focusedTests(path, text).length > 0;
}

import { markdownCode, markdownText } from '../../base/markdown.ts';
import { configFor, type DocsHome } from '../../project/docs-home.ts';
import { nameMarker } from '../../project/docs-link.ts';
import type { Config } from '../../project/schema.ts';
import type { RuleConfig } from '../../project/schema-rules.ts';
import { INDEX, INVENTORY } from '../files/layout.ts';
import { type Wording, wordingOf } from '../files/wording.ts';

/** With this many of the project's own rules, the guide stays under 80 lines. */
const MOST_RULES = 20;

const codeList = (items: readonly string[]) => items.map(markdownCode).join(', ');

function ruleLine(rule: RuleConfig, { say }: Wording): string {
  const files = 'files' in rule && rule.files ? codeList(rule.files) : say('anyFile');
  const what =
    'pattern' in rule ? [rule.pattern] : 'forbid' in rule ? rule.forbid : 'require' in rule ? rule.require : [];
  return [say(rule.rule, { files, what: codeList(what) }), markdownText(rule.message ?? '')].join(' ').trim();
}

function gateLines(config: Config, wording: Wording): string[] {
  const { say } = wording;
  const { commits, protectedBranches: branches, rules = [] } = config;
  const isDocsRepo = config.repos !== undefined;
  const checks = Object.entries(config.checks ?? {}).flatMap(([name, check]) => (check.enabled === false ? [] : name));
  const languages = new Intl.DisplayNames(wording.language, { type: 'language' });
  const lines = [
    branches?.length !== 0 && say('gateBranches', { branches: branches ? codeList(branches) : say('defaultBranch') }),
    commits?.language && say('gateLanguage', { language: languages.of(commits.language) ?? commits.language }),
    commits?.conventional && say('gateConventional'),
    commits?.commitlint && say('gateCommitlint'),
    say('gateDiff'),
    checks.length > 0 && say('gateChecks', { checks: codeList(checks) }),
    say(isDocsRepo ? 'gateDocsRepo' : 'gateDocs'),
    config.review && say('gateReview'),
    config.visual && say('gateVisual'),
    Boolean(config.modules?.length || config.classes?.sensitive?.length) && say('gatePlan'),
    ...rules.slice(0, MOST_RULES).map((rule) => ruleLine(rule, wording)),
    rules.length > MOST_RULES && say('gateMore', { count: rules.length - MOST_RULES }),
  ];
  return lines.flatMap((line) => (line ? `- ${line}` : []));
}

function whereDocsAre({ shape, prefix, config }: DocsHome, name: string | undefined, { say }: Wording): string {
  if (shape === 'embedded') return say('homeEmbedded', { folder: markdownCode(prefix) });
  if (name === undefined) return say('homeOfDocs');
  const url = config.docsUrl ? ` (${markdownCode(config.docsUrl)})` : '';
  return `${nameMarker(name)}\n\n${say('homeOfCode', { repo: markdownCode(name), url })}`;
}

/** The text of AGENTS.md for one repository. It follows from kernel.json alone, so it is the same on every machine. */
export function agentGuide(home: DocsHome, name: string | undefined): string {
  const wording = wordingOf(home.config);
  return wording.template('agent-guide.md', {
    name: markdownText(name ?? home.config.name ?? wording.say('thisProject')),
    home: whereDocsAre(home, name, wording),
    index: markdownCode(home.prefix + INDEX),
    inventory: markdownCode(home.prefix + INVENTORY),
    rules: gateLines(configFor(home.config, name), wording).join('\n'),
  });
}

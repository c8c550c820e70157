import { suggestion } from '../../base/suggest.ts';
import { type MarkdownFile, NAME_RULE, SKILL_NAME, textField } from './catalogue.ts';

export interface Fault {
  rule: string;
  line?: number;
  message: string;
}

/** All that the Agent Skills specification allows. */
const KEYS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools'];
const LONGEST = { description: 1024, compatibility: 500 };

/** In English, Spanish, Portuguese, French, German and Italian. */
const NAMES_A_SITUATION =
  /\b(?:when(?:ever)?|before|after|if|use (?:on|for|at)|cuando|antes|después|si|quando|quand|lorsqu|avant|wenn|bevor)/i;

const isText = (value: unknown) => typeof value === 'string';

/** Each key as it was typed, since clients match keys exactly. */
function keyLines({ text, offset }: MarkdownFile): Map<string, number> {
  const typed = text.split('\n', offset).map((line) => /^["']?([^\s#"'-][^:"']*?)["']?\s*:/.exec(line)?.[1]);
  return new Map(typed.flatMap((key, at) => (key ? [[key, at + 1]] : [])));
}

function valueFault(file: MarkdownFile, key: string): string | undefined {
  if (!KEYS.includes(key))
    return `"${key}" is no key of a skill; other data goes under metadata.${suggestion(key, KEYS)}`;
  const value = file.fields[key.replace('-', '_')];
  if (key !== 'metadata') return isText(value) ? undefined : `${key} must be text; put it in quotes.`;
  const isMap = value instanceof Object && !Array.isArray(value) && Object.values(value).every(isText);
  return isMap ? undefined : 'metadata must hold "key: text" lines.';
}

function nameFault(name: string, folder: string): string | undefined {
  if (!SKILL_NAME.test(folder)) return `Rename the folder: ${NAME_RULE}.`;
  return name === folder ? undefined : `The name must be the folder's; write "name: ${folder}".`;
}

function descriptionFault(description: string): string | undefined {
  if (!description) return 'The description is missing, so no client loads this skill.';
  if (NAMES_A_SITUATION.test(description)) return undefined;
  return 'The description names no situation; add "Use when" and the words in which the problem shows up.';
}

/** Judges the frontmatter of the SKILL.md in the folder of that name. */
export function fieldFaults(file: MarkdownFile, folder: string): Fault[] {
  if (!file.isPresent) {
    return [{ rule: 'frontmatter', line: 1, message: 'Start with a name and a description between two "---" lines.' }];
  }
  const lines = keyLines(file);
  const at = (rule: string, key: string, message: string | undefined) =>
    message ? [{ rule, line: lines.get(key) ?? 1, message }] : [];
  return [
    ...[...lines.keys()].flatMap((key) => at('frontmatter', key, valueFault(file, key))),
    ...Object.entries(LONGEST).flatMap(([key, most]) => {
      const { length } = [...textField(file, key)];
      return length > most ? at('size', key, `The ${key} has ${length} characters; the limit is ${most}.`) : [];
    }),
    ...at('name', 'name', nameFault(textField(file, 'name'), folder)),
    ...at('description', 'description', descriptionFault(textField(file, 'description'))),
  ];
}

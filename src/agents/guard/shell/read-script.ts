import { homedir } from 'node:os';
import { resolve } from 'node:path';
import {
  type Assignment,
  type Command,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import { Failure } from '../../../base/failure.ts';
import { type Call, callOf, nameAndValue, type Scope, UNKNOWN } from './call.ts';
import { knownOutput } from './known-output.ts';

const LONGEST_SCRIPT = 1_000_000;
const MOST_LOOP_TURNS = 200;
const DECLARATIONS = ['export', 'declare', 'typeset', 'local', 'readonly'];

export function pastLimit(what: string): Failure {
  return new Failure(
    'refused',
    `This command is ${what} for the guard to read.`,
    'put the text in a file or split it up, then: <the same command>',
  );
}

/** Follows a script as a shell would, taking every branch and running nothing. */
class Reader {
  readonly calls: Call[] = [];
  #scope: Scope;
  #variables: Record<string, string> = {};
  #turnsLeft = MOST_LOOP_TURNS;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  visit(node: SyntaxNode): void {
    if (node.type === 'Script' && node.errors?.some(({ message }) => message.includes('nesting'))) {
      throw pastLimit('nested too deeply');
    }
    if (node.type === 'Command') this.#command(node);
    else if (node.type === 'Subshell') this.#outputOf(node.body);
    else if (node.type === 'Pipeline' && node.commands.length > 1) {
      node.commands.reduce((input, command) => this.#outputOf(command, input), this.#scope.input);
    } else if (node.type === 'Redirected') {
      this.calls.push({ ...callOf([], this.#scope), ...this.#redirect(node.redirects) });
      this.visit(node.command);
    } else if (node.type === 'For') {
      for (const value of node.wordlist?.flatMap((word) => this.#fields(word)) ?? [UNKNOWN]) {
        this.#variables[node.name.value] = value;
        this.visit(node.body);
        if (--this.#turnsLeft <= 0) break;
      }
    } else forEachChild(node, (child) => this.visit(child));
  }

  /** Reads a node as a subshell, whose folder and variables end with it. */
  #outputOf(node: SyntaxNode, input = this.#scope.input): string {
    const [scope, variables, count] = [this.#scope, { ...this.#variables }, this.calls.length];
    this.#scope = { ...scope, input };
    this.visit(node);
    [this.#scope, this.#variables] = [scope, variables];
    const last = this.calls.length > count && this.calls.at(-1);
    return last ? knownOutput(last) : UNKNOWN;
  }

  #variable(name: string): string | undefined {
    if (name === 'PWD') return this.#scope.cwd;
    const value = this.#variables[name] ?? this.#scope.env[name] ?? process.env[name];
    return typeof value === 'string' ? value : undefined;
  }

  #expand(part: WordPart): string {
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return part.value;
      case 'DoubleQuoted':
      case 'LocaleString':
        return this.#join(part.parts);
      case 'SimpleExpansion':
        return this.#variable(part.text.slice(1)) ?? UNKNOWN;
      case 'ParameterExpansion': {
        const { operation } = part;
        if (operation?.type !== 'Default') break;
        const fallback = this.#text(operation.operand);
        return this.#variable(part.parameter) || fallback;
      }
      case 'CommandExpansion':
        return part.script ? this.#outputOf(part.script).trimEnd() : UNKNOWN;
      case 'Glob':
      case 'BraceExpansion':
        return part.text;
    }
    this.visit(part);
    return (part.type === 'ParameterExpansion' && !part.operation && this.#variable(part.parameter)) || UNKNOWN;
  }

  #join(parts: readonly WordPart[]): string {
    const text = parts.map((part) => this.#expand(part)).join('');
    if (text.length > LONGEST_SCRIPT) throw pastLimit('too long');
    return text;
  }

  #text(word: Word | Assignment): string {
    if (word.type === 'Assignment') {
      const { value } = word;
      return `${word.name}=${(value.type === 'Word' ? [value] : value.elements).map((item) => this.#text(item)).join(' ')}`;
    }
    const text = word.parts ? this.#join(word.parts) : word.value;
    return /^~(?:\/|$)/.test(word.text) ? homedir() + text.slice(1) : text;
  }

  #fields(word: Word | Assignment): string[] {
    const isSplit = word.type === 'Word' && word.parts?.length === 1 && word.parts[0]?.type.endsWith('Expansion');
    const text = this.#text(word);
    return isSplit ? text.split(/\s+/).filter(Boolean) : [text];
  }

  #redirect(redirects: readonly Redirection[]): Pick<Call, 'input' | 'outputs'> {
    const redirected = { input: this.#scope.input, outputs: [] as string[] };
    for (const redirect of redirects) {
      if (redirect.type === 'HereDoc') {
        redirected.input = redirect.body.parts ? this.#join(redirect.body.parts) : redirect.body.text;
        continue;
      }
      const target = redirect.target ? this.#text(redirect.target) : '';
      if (redirect.type === 'HereString') redirected.input = target;
      else if (redirect.operator.includes('>') && !/^(?:\d*-?|\/dev\/null)$/.test(target))
        redirected.outputs.push(target);
    }
    return redirected;
  }

  #command({ name, prefix, args, redirects }: Command): void {
    const assigned = prefix.flatMap((item) => (item.type === 'Assignment' ? [nameAndValue(this.#text(item))] : []));
    const words = [...(name ? [name] : []), ...args].flatMap((word) => this.#fields(word));
    const call = { ...callOf(words, this.#scope), ...this.#redirect(redirects) };
    const operands = call.args.filter((arg) => !arg.startsWith('-'));
    const isDeclared = DECLARATIONS.includes(call.program);
    const isUnset = call.program === 'unset' || (call.program === 'export' && call.args.includes('-n'));
    for (const arg of isDeclared || isUnset ? operands : []) {
      assigned.push(arg.includes('=') || isUnset ? nameAndValue(arg) : [arg, this.#variable(arg) ?? '']);
    }
    const set = Object.fromEntries(assigned);
    call.env = { ...call.env, ...set };
    this.calls.push(call);

    if (!name || isDeclared || isUnset) Object.assign(this.#variables, set);
    const isExported = call.program === 'export' || (isDeclared && call.args.includes('-x'));
    if (isExported) this.#scope = { ...this.#scope, env: call.env };
    if (['cd', 'pushd', 'set-location'].includes(call.program)) {
      const folder = call.args.includes('-') ? (this.#variables.OLDPWD ?? '.') : (operands[0] ?? homedir());
      this.#variables.OLDPWD = call.cwd;
      this.#scope = { ...this.#scope, cwd: resolve(call.cwd, folder) };
    }
  }
}

/** Every program that a script names, in order. Past a syntax error, those that the parser still makes out. */
export function readScript(script: string, scope: Scope): Call[] {
  if (script.length > LONGEST_SCRIPT) throw pastLimit('too long');
  const reader = new Reader(scope);
  reader.visit(parse(script.replaceAll('\r\n', '\n')));
  return reader.calls;
}

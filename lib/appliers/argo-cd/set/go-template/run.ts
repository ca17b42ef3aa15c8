/** Runs a Go template. */
import type { Json } from '../../../../yaml';
import { FUNCTIONS } from './functions';
import type { Block, Command, Pipeline, Template, Term } from './syntax';
import { failure, isFilled, isMap, printed, sortedEntries, unsupported, type Value, valueIn } from './values';

interface Scope {
  /** `.` and `$` are among them. */
  readonly variables: Map<string, Value>;
  /** Whether a missing key is an error. */
  readonly needsKeys: boolean;
}

function within(scope: Scope, added: readonly (readonly [string, Value])[]): Scope {
  return { ...scope, variables: new Map([...scope.variables, ...added]) };
}

function fieldOf(value: Value, field: string, { needsKeys }: Scope): Value {
  if (value !== undefined && !isMap(value)) throw failure(`asks for .${field} of something that is no map`);
  const found = value && valueIn(value, field);
  if (found === undefined && needsKeys) throw failure(`uses .${field}, which its generator does not give`);
  return found;
}

function valueOf(term: Term, scope: Scope): Value {
  if (term.type === 'literal') return term.value;
  if (term.type === 'function') return call(term.name, [], scope);
  const { start, fields } = term;
  if (typeof start === 'string' && !scope.variables.has(start)) throw failure(`does not declare ${start}`);
  const first = typeof start === 'string' ? scope.variables.get(start) : resultOf(start, scope);
  return fields.reduce((value: Value, field) => fieldOf(value, field, scope), first);
}

/** `piped` is empty at the start of a pipeline. */
function call(name: string, terms: Command, scope: Scope, piped: readonly Value[] = []): Value {
  if (name === 'and' || name === 'or') {
    // These stop at the first argument that decides, so a later one may ask for what is missing.
    let value: Value;
    for (const term of terms) {
      value = valueOf(term, scope);
      if (isFilled(value) === (name === 'or')) return value;
    }
    return piped.length > 0 ? piped[0] : value;
  }
  const known = FUNCTIONS.get(name);
  if (!known) throw unsupported(name);
  return known(...terms.map((term) => valueOf(term, scope)), ...piped);
}

function resultOf(pipeline: Pipeline, scope: Scope): Value {
  let piped: Value[] = [];
  for (const [first, ...others] of pipeline) {
    if (first?.type === 'function') piped = [call(first.name, others, scope, piped)];
    else if (first && others.length + piped.length === 0) piped = [valueOf(first, scope)];
    else throw failure(first ? 'gives arguments to something that is no function' : 'lacks a value in an action');
  }
  return piped[0];
}

function roundsOf(value: Value): [Json, Json][] {
  if (Array.isArray(value)) return [...value.entries()];
  if (isMap(value)) return sortedEntries(value);
  if (value === undefined || value === null) return [];
  throw unsupported('a range over something that is no list and no map');
}

function outputOfRange({ declared, body, otherwise }: Block, value: Value, scope: Scope): string {
  const rounds = roundsOf(value);
  if (rounds.length === 0) return outputOf(otherwise, within(scope, []));
  const outputs = rounds.map(([key, item]) => {
    // A single variable gets the item, and of two the first gets the key.
    const given = declared.length === 1 ? [item] : [key, item];
    const variables = declared.map((name, position) => [name, given[position]] as const);
    return outputOf(body, within(scope, [['.', item], ...variables]));
  });
  return outputs.join('');
}

function outputOfBlock(block: Block, scope: Scope): string {
  const { keyword, declared, body, otherwise } = block;
  const value = resultOf(block.pipeline, scope);
  if (keyword === 'range') return outputOfRange(block, value, scope);
  const inner = keyword === '' ? scope : within(scope, []);
  for (const name of declared) inner.variables.set(name, value);
  if (keyword === '') return declared.length > 0 ? '' : printed(value ?? '<no value>');
  if (!isFilled(value)) return outputOf(otherwise, inner);
  if (keyword === 'with') inner.variables.set('.', value);
  return outputOf(body, inner);
}

function outputOf(template: Template, scope: Scope): string {
  return template.map((part) => (typeof part === 'string' ? part : outputOfBlock(part, scope))).join('');
}

export function runTemplate(template: Template, data: Value, needsKeys: boolean): string {
  const variables = new Map(['.', '$'].map((name) => [name, data]));
  return outputOf(template, { variables, needsKeys });
}

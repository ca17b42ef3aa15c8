/** The paths that users write: JSONPath, with `$.` optional and `[]` for `[*]`, or a JSON Pointer. */
import type * as JsonP3 from 'json-p3';
import { InputError, once } from '../../krm';
import {
  getIn,
  type Json,
  MAX_DEPTH,
  type Node,
  type Path,
  resolvePointer,
  Sequence,
  startsWith,
  toJson,
  toNode,
} from '../../yaml';

/** The library sets itself up when loaded, which runs without user paths need not wait for. */
const library = once(() => require('json-p3') as typeof JsonP3);

const environment = once(() => new (library().JSONPathEnvironment)({ maxRecursionDepth: MAX_DEPTH + 2 }));

/** Finds the fields that are present in an object. */
export type FieldPath = (root: Node) => Path[];

const IDENTITY: readonly Path[] = [['apiVersion'], ['kind'], ['metadata', 'name'], ['metadata', 'namespace']];
const ANY_OBJECT = once(() => toNode({ apiVersion: 'v1', kind: 'Kind', metadata: { name: '-', namespace: '-' } }));

const BY_POSITION =
  "names a list element by its position, so a second run would take the next one; select it by a key, as in [?@.name=='x']";

const plainValues = new WeakMap<Node, Json>();

function plain(root: Node): Json {
  const value = plainValues.get(root) ?? toJson(root);
  plainValues.set(root, value);
  return value;
}

function compilePointer(text: string, fault: (reason: string) => Error): FieldPath {
  const badEscape = text.search(/~(?![01])/);
  if (badEscape >= 0) throw fault(`is malformed at character ${badEscape + 1}: "~" must be followed by 0 or 1`);
  return (root) => {
    const path = resolvePointer(root, text);
    if (getIn(root, path.slice(0, -1)) instanceof Sequence && /\/(\d+|-)$/.test(text)) throw fault(BY_POSITION);
    const unnumbered = path.findIndex(
      (step, depth) => typeof step === 'string' && getIn(root, path.slice(0, depth)) instanceof Sequence,
    );
    if (unnumbered >= 0)
      throw fault(
        `has "${String(path[unnumbered])}" where there is a list; a JSON Pointer has no wildcard, so use JSONPath`,
      );
    return getIn(root, path) ? [path] : [];
  };
}

function compileJsonPath(text: string, fault: (reason: string) => Error): FieldPath {
  const { JSONPathError, jsonpath } = library();
  const prefix = text.startsWith('$') ? '' : /^[.[]/.test(text) ? '$' : '$.';
  const stars: number[] = [];
  const expanded = text.replace(/'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\[\]/g, (token, offset: number) => {
    if (token !== '[]') return token;
    stars.push(offset + stars.length + 1);
    return '[*]';
  });
  const guarded = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof JSONPathError)) throw error;
      const index = Math.max(0, error.token.index - prefix.length);
      const at = index - stars.filter((star) => star < index).length;
      const reason =
        error instanceof jsonpath.JSONPathSyntaxError
          ? error.message.replace(/ \('.*$/s, '')
          : 'cannot be evaluated from here';
      throw fault(`is malformed at character ${at + 1}, after "${text.slice(0, at)}": ${reason}`);
    }
  };
  const query = guarded(() => environment().compile(prefix + expanded));
  const { IndexSelector, SliceSelector } = jsonpath.selectors;
  const last = query.segments.at(-1)?.selectors ?? [];
  if (last.some((selector) => selector instanceof IndexSelector || selector instanceof SliceSelector))
    throw fault(BY_POSITION);
  return (root) => guarded(() => query.query(plain(root)).locations());
}

/** `origin` says where the path was written, for errors. */
export function compileFieldPath(text: string, origin: string): FieldPath {
  const fault = (reason: string): Error => new InputError(`the path "${text}" in ${origin} ${reason}.`);
  const find = (text.startsWith('/') ? compilePointer : compileJsonPath)(text, fault);
  const safely: FieldPath = (root) => {
    const paths = find(root);
    if (paths.some((path) => IDENTITY.some((field) => startsWith(field, path)))) {
      throw fault("covers an object's identity (apiVersion, kind, name or namespace); name a narrower field");
    }
    return paths;
  };
  safely(ANY_OBJECT());
  return safely;
}

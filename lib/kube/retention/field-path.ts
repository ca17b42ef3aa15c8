/** The paths that users write: JSONPath, with `$.` optional and `[]` for `[*]`, or a JSON Pointer. */
import type * as JsonP3 from 'json-p3';
import { once } from '../../krm';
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
import { messages } from '../messages';

/** The library sets itself up when loaded, which runs without user paths need not wait for. */
const library = once(() => require('json-p3') as typeof JsonP3);

const environment = once(() => new (library().JSONPathEnvironment)({ maxRecursionDepth: MAX_DEPTH + 2 }));

/** Finds the fields that are present in an object. */
export type FieldPath = (root: Node) => Path[];

const IDENTITY: readonly Path[] = [['apiVersion'], ['kind'], ['metadata', 'name'], ['metadata', 'namespace']];
const ANY_OBJECT = once(() => toNode({ apiVersion: 'v1', kind: 'Kind', metadata: { name: '-', namespace: '-' } }));

/** A path's text, and where it was written. */
interface Written {
  readonly path: string;
  readonly origin: string;
}

const plainValues = new WeakMap<Node, Json>();

function plain(root: Node): Json {
  const value = plainValues.get(root) ?? toJson(root);
  plainValues.set(root, value);
  return value;
}

function compilePointer(written: Written): FieldPath {
  const { path: pointer } = written;
  const badEscape = pointer.search(/~(?![01])/);
  if (badEscape >= 0) {
    const detail = ': "~" must be followed by 0 or 1';
    throw messages.failure('path-malformed', { ...written, position: badEscape + 1, detail });
  }
  const endsInPosition = /\/(\d+|-)$/.test(pointer);
  return (root) => {
    const path = resolvePointer(root, pointer);
    const isInList = (depth: number): boolean => getIn(root, path.slice(0, depth)) instanceof Sequence;
    if (endsInPosition && isInList(path.length - 1)) throw messages.failure('path-by-position', written);
    const step = path.find((each, depth) => typeof each === 'string' && isInList(depth));
    if (step !== undefined) throw messages.failure('path-without-wildcard', { ...written, step });
    return getIn(root, path) ? [path] : [];
  };
}

const STRING_OR_EMPTY_BRACKETS = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\[\]/g;

/** Turns `webhooks[].name` into `$.webhooks[*].name`, with a way back from an offset in that to one in the text. */
function toStandardJsonPath(text: string): { standard: string; offsetInText: (offset: number) => number } {
  let prefix = '$.';
  if (text.startsWith('$')) prefix = '';
  else if (/^[.[]/.test(text)) prefix = '$';

  const addedStars: number[] = [];
  const withStars = text.replace(STRING_OR_EMPTY_BRACKETS, (token, offset: number) => {
    if (token !== '[]') return token;
    addedStars.push(offset + addedStars.length + 1);
    return '[*]';
  });
  return {
    standard: prefix + withStars,
    offsetInText(offset) {
      const afterPrefix = Math.max(0, offset - prefix.length);
      return afterPrefix - addedStars.filter((star) => star < afterPrefix).length;
    },
  };
}

function compileJsonPath(written: Written): FieldPath {
  const { JSONPathError, jsonpath } = library();
  const { standard, offsetInText } = toStandardJsonPath(written.path);
  const explainingErrors = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof JSONPathError)) throw error;
      const offset = offsetInText(error.token.index);
      // The library ends a syntax error with an excerpt of the path that it was given, which is not the user's.
      const reason =
        error instanceof jsonpath.JSONPathSyntaxError
          ? error.message.replace(/ \('.*$/s, '')
          : 'cannot be evaluated from here';
      const detail = `, after "${written.path.slice(0, offset)}": ${reason}`;
      throw messages.failure('path-malformed', { ...written, position: offset + 1, detail });
    }
  };
  const query = explainingErrors(() => environment().compile(standard));
  const { IndexSelector, SliceSelector } = jsonpath.selectors;
  const lastSelectors = query.segments.at(-1)?.selectors ?? [];
  if (lastSelectors.some((selector) => selector instanceof IndexSelector || selector instanceof SliceSelector)) {
    throw messages.failure('path-by-position', written);
  }
  return (root) => explainingErrors(() => query.query(plain(root)).locations());
}

function coversIdentity(path: Path): boolean {
  return IDENTITY.some((field) => startsWith(field, path));
}

/** `origin` says where the path was written, for errors. */
export function compileFieldPath(path: string, origin: string): FieldPath {
  const written = { path, origin };
  const find = path.startsWith('/') ? compilePointer(written) : compileJsonPath(written);
  const findOutsideIdentity: FieldPath = (root) => {
    const paths = find(root);
    if (paths.some(coversIdentity)) throw messages.failure('path-covers-identity', written);
    return paths;
  };
  // Most such paths can be refused before any object is seen.
  findOutsideIdentity(ANY_OBJECT());
  return findOutsideIdentity;
}

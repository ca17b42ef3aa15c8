/** The paths that users write: JSONPath, a JSON Pointer, or what they copy from a conflict message or from Argo CD. */
import { once } from '../../../krm';
import {
  getIn,
  isAbsent,
  Mapping,
  type Node,
  type Path,
  resolvePointer,
  Sequence,
  startsWith,
  toNode,
} from '../../../yaml';
import { messages } from '../../messages';
import { compileCopiedPath } from './copied-path';
import { compileJsonPath } from './json-path';
import { describeMistake, type PathReader, type Stop, type Written } from './path-reader';

export interface FieldPath {
  /** As the user wrote it. */
  readonly text: string;
  /** The fields that are present in an object. */
  readonly find: (root: Node) => Path[];
  /** Those fields, and where others would be but for missing keys at the path's end. List elements are never made up. */
  readonly places: (root: Node) => Path[];
  /** Like `places`, with the keys that the path asks for on its way there. */
  readonly stops: (root: Node) => Stop[];
}

const IDENTITY: readonly Path[] = [['apiVersion'], ['kind'], ['metadata', 'name'], ['metadata', 'namespace']];
const ANY_OBJECT = once(() => toNode({ apiVersion: 'v1', kind: 'Kind', metadata: { name: '-', namespace: '-' } }));

function compilePointer(written: Written): PathReader {
  const { path: pointer } = written;
  const badEscape = pointer.search(/~(?![01])/);
  if (badEscape >= 0) {
    const detail = ': "~" must be followed by 0 or 1';
    throw messages.failure('path-malformed', { ...written, position: badEscape + 1, detail });
  }
  const endsInPosition = /\/(\d+|-)$/.test(pointer);
  const find = (root: Node): Path[] => {
    const path = resolvePointer(root, pointer);
    const isInList = (depth: number): boolean => getIn(root, path.slice(0, depth)) instanceof Sequence;
    if (endsInPosition && isInList(path.length - 1)) throw messages.failure('path-by-position', written);
    const step = path.find((each, depth) => typeof each === 'string' && isInList(depth));
    if (step !== undefined) throw messages.failure('path-without-wildcard', { ...written, step });
    return getIn(root, path) ? [path] : [];
  };
  return { find, stops: (root) => [{ path: resolvePointer(root, pointer), isEnd: true }] };
}

/** What is valid JSONPath is read as JSONPath, so `.data.a.b` is never the key `a.b`. */
function compileAnySyntax(written: Written): PathReader {
  if (written.path.startsWith('/')) return compilePointer(written);
  const jsonPath = compileJsonPath(written);
  if ('find' in jsonPath) return jsonPath;
  const copied = compileCopiedPath(written);
  if ('find' in copied) return copied;
  // The syntax that got further is the one that was meant.
  throw messages.failure(
    'path-malformed',
    describeMistake(written, copied.offset > jsonPath.offset ? copied : jsonPath),
  );
}

function coversIdentity(path: Path): boolean {
  return IDENTITY.some((field) => startsWith(field, path));
}

/** Whether a field is at the path, or could be put there by adding keys to a map. */
function hasRoomFor(root: Node, path: Path): boolean {
  if (getIn(root, path)) return true;
  const parent = getIn(root, path.slice(0, -1));
  if (typeof path.at(-1) !== 'string') return false;
  return isAbsent(parent) ? hasRoomFor(root, path.slice(0, -1)) : parent instanceof Mapping;
}

/** `origin` says where the path was written, for errors. */
export function compileFieldPath(text: string, origin: string): FieldPath {
  const written = { path: text, origin };
  const { find, stops } = compileAnySyntax(written);
  const outsideIdentity = (paths: Path[]): Path[] => {
    if (paths.some(coversIdentity)) throw messages.failure('path-covers-identity', written);
    return paths;
  };
  const places = (root: Node): Path[] =>
    outsideIdentity(stops(root).flatMap(({ path, isEnd }) => (isEnd && hasRoomFor(root, path) ? [path] : [])));
  // Most such paths can be refused before any object is seen.
  outsideIdentity(find(ANY_OBJECT()));
  return { text, find: (root) => outsideIdentity(find(root)), places, stops };
}

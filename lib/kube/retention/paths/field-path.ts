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
import type { ParseError, PathSource, Segment, Stop } from './segment';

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

function malformed(source: PathSource, { offset, reason }: ParseError): Error {
  const start = source.path.slice(0, offset);
  return messages.failure('path-malformed', { ...source, position: offset + 1, start, reason });
}

function compilePointer(source: PathSource): Segment {
  const { path: pointer } = source;
  const offset = pointer.search(/~(?![01])/);
  if (offset >= 0) throw malformed(source, { offset, reason: 'A "~" must be followed by 0 or 1.' });
  const endsInPosition = /\/(\d+|-)$/.test(pointer);
  return {
    follow(_, root) {
      const path = resolvePointer(root, pointer);
      const isInList = (depth: number): boolean => getIn(root, path.slice(0, depth)) instanceof Sequence;
      if (endsInPosition && isInList(path.length - 1)) throw messages.failure('path-by-position', source);
      const step = path.find((each, depth) => typeof each === 'string' && isInList(depth));
      if (step !== undefined) throw messages.failure('path-without-wildcard', { ...source, step });
      return [path];
    },
  };
}

/** What is valid JSONPath is read as JSONPath, so `.data.a.b` is never the key `a.b`. */
function compileAnySyntax(source: PathSource): Segment[] {
  if (source.path.startsWith('/')) return [compilePointer(source)];
  const jsonPath = compileJsonPath(source);
  if (Array.isArray(jsonPath)) return jsonPath;
  const copied = compileCopiedPath(source);
  if (Array.isArray(copied)) return copied;
  // The syntax that got further is the one that was meant.
  throw malformed(source, copied.offset > jsonPath.offset ? copied : jsonPath);
}

function stopsOf(segments: readonly Segment[], root: Node): Stop[] {
  const stops: Stop[] = [];
  let paths: Path[] = [[]];
  for (const { follow, startsAt } of segments) {
    if (startsAt) for (const path of paths.flatMap(startsAt)) stops.push({ path, isEnd: false });
    paths = paths.flatMap((path) => follow(path, root));
  }
  return stops.concat(paths.map((path) => ({ path, isEnd: true })));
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
  const source = { path: text, origin };
  const segments = compileAnySyntax(source);
  const stops = (root: Node): Stop[] => stopsOf(segments, root);
  const ends = (root: Node, accepts: (root: Node, path: Path) => unknown): Path[] => {
    const paths = stops(root).flatMap(({ path, isEnd }) => (isEnd && accepts(root, path) ? [path] : []));
    if (paths.some(coversIdentity)) throw messages.failure('path-covers-identity', source);
    return paths;
  };
  // Most paths that cover an identity can be refused before any object is seen.
  ends(ANY_OBJECT(), getIn);
  return { text, find: (root) => ends(root, getIn), places: (root) => ends(root, hasRoomFor), stops };
}

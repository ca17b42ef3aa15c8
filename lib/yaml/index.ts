export { ShapeError, YamlError } from './error';
export { duplicateKeys, hasMapAsKey, isFollowedByComment, lineOf } from './inspect';
export { MAX_DEPTH } from './limits';
export { entriesOf, isAbsent, isTrue, itemsOf, Mapping, type Node, Scalar, Sequence, textOf } from './node';
export {
  child,
  type Edit,
  formatKey,
  formatPath,
  getIn,
  omitKeys,
  type Path,
  pruneIn,
  quoteKey,
  removeIn,
  setAllIn,
  setIn,
  startsWith,
  textIn,
} from './path';
export { pointerTokens, resolvePointer, toPointer } from './pointer';
export { writeInline } from './render';
export { unicodeEscape } from './scalar';
export type { Splice } from './splice';
export { Stream, writeDocuments } from './stream';
export { equal, type Fields, fingerprint, type Json, toJson, toMapping, toNode, type Value } from './value';

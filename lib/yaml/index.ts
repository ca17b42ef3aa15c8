export { ShapeError, YamlError } from './error';
export { commentsIn } from './comment-places';
export { detached, ownLines } from './excerpt';
export { duplicateKeys, hasMapAsKey, isFollowedByComment, lineOf } from './inspect';
export { MAX_DEPTH, MIB } from './limits';
export { fillMarkedFields, type MarkedField } from './marked-fields';
export { mergeObject, withoutJsonSpelling } from './merge';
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
export { Stream, writeDocuments, writeJson } from './stream';
export { equal, type Fields, fingerprint, type Json, toJson, toMapping, toNode, type Value } from './value';

export { isTransient, LOCAL_CONFIG, NEEDS_HASH_SUFFIX, PREVIOUS_NAMES } from './annotations';
export { groupBy, once } from './collections';
export { readConfig, splitList } from './config';
export { Document } from './document';
export { duplicateKeyWarnings } from './duplicates';
export { codeOf, InputError, messageOf } from './error';
export { checkpoint, type Context, defineFunction, type KrmFunction } from './function';
export { bySeverity, Report, type Result, type Severity } from './report';
export { ANNOTATIONS, describeId, groupOf, LABELS, Resource } from './resource';
export {
  anyOf,
  type FieldSelector,
  formatTypeName,
  kindNamedBy,
  type Matcher,
  parseTypeName,
  type Selection,
  selectionMatcher,
} from './selector';
export { byText, count, printable, shellCommand, some, suggestion } from './wording';

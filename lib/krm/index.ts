export { isTransient, LOCAL_CONFIG, NEEDS_HASH_SUFFIX, PREVIOUS_NAMES } from './annotations';
export type { Caller } from './caller';
export { groupBy, memoized, once } from './collections';
export { configMapOf, readConfig } from './config';
export { Document } from './document';
export { InputError, messageOf, systemCodeOf } from './error';
export { itemWarnings } from './item-warnings';
export { splitList } from './lists';
export { answer, error, info, Messages, summary, type Table, warning } from './message-table';
export { resultOf } from './messages';
export { enclosingPackage } from './packages';
export { ANNOTATIONS, describeId, groupOf, LABELS, type Location, Resource } from './resource';
export { bySeverity, describeResult, inReadingOrder, isError, type Place, type Result, type Severity } from './result';
export {
  anyOf,
  type FieldSelector,
  formatTypeName,
  indexBySelector,
  kindNamedBy,
  matcher,
  type Matcher,
  parseTypeName,
  type Selection,
  selectionMatcher,
  type TypeName,
  unmatched,
} from './selector';
export { byText, count, printable, shellCommand, some, suggestion } from './wording';

export { isTransient, LOCAL_CONFIG, NEEDS_HASH_SUFFIX, PREVIOUS_NAMES, SKIP } from './annotations';
export type { Caller, LeftOutObject } from './caller';
export { groupBy, memoized, once } from './collections';
export * from './common-codes';
export { configMapOf, readConfig } from './config';
export { Document } from './document';
export { InputError, messageOf, systemCodeOf } from './error';
export { functionHelp } from './help';
export { duplicateKeyWarnings, itemWarnings, type Vocabulary } from './item-warnings';
export { splitList } from './lists';
export { answer, detail, error, info, Messages, oneCode, summary, type Table, warning } from './message-table';
export { messages as sharedMessages, resultOf } from './messages';
export { enclosingPackage } from './packages';
export { ANNOTATIONS, describeId, groupOf, LABELS, type Location, Resource } from './resource';
export {
  bySeverity,
  describeResult,
  describeSubject,
  inReadingOrder,
  isError,
  type Place,
  type Result,
  type Severity,
} from './result';
export {
  allows,
  type Description,
  describeValues,
  locate,
  type Schema,
  type Settings,
  takesAnyKey,
  type Validator,
} from './schema';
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
export { checkSilenced, isSilenced } from './silence';
export { isSkipped } from './skip';
export { isTerminal, STDERR, STDIN, STDOUT } from './stdio';
export { byText, count, printable, shellCommand, some, suggestion } from '../text/wording';

/** The annotation that keeps all functions, or the named ones, off an object. */
import { bin } from '../../package.json';
import { SKIP } from './annotations';
import { splitList } from './lists';
import { messages } from './messages';
import { ANNOTATIONS, type Resource } from './resource';
import type { Result } from './result';
import { isSlipOf, suggestion } from '../text/wording';

function withoutPrefix(name: string): string {
  return name.replace(/^truce-/, '');
}

/** An executable bundles only its own function, and `bin` is the one list of them all that this layer can see. */
const FUNCTION_NAMES = Object.keys(bin)
  .filter((name) => name !== 'truce')
  .map(withoutPrefix);
const KNOWN = ['true', 'false', ...FUNCTION_NAMES];
const MEANT_AS_TRUE = ['yes', 'y', 'on', '1', 'all', '*'];
const FUNCTION_NAME = /^[a-z][a-z\d]*(-[a-z\d]+)*$/;

/** A function may also be named as its executable, and in any letter case. */
function entriesOf(resource: Resource): string[] {
  const skip = resource.annotation(SKIP);
  return skip === undefined ? [] : splitList(skip).map((entry) => withoutPrefix(entry.toLowerCase()));
}

/** A command that is no function gives no name, and so heeds only "true". */
export function isSkipped(resource: Resource, functionName?: string): boolean {
  return entriesOf(resource).some((entry) => entry === 'true' || entry === functionName);
}

export function isFunctionName(name: string): boolean {
  return FUNCTION_NAME.test(name);
}

/** A misspelt name protects nothing. Any other name may be that of somebody's function, like the one that is `running`. */
export function skipWarnings(resource: Resource, running: readonly string[]): Result[] {
  const isMistake = (entry: string, known: readonly string[]): boolean =>
    !known.includes(entry) && (!isFunctionName(entry) || MEANT_AS_TRUE.includes(entry) || isSlipOf(entry, known));
  const field = [...ANNOTATIONS, SKIP];
  return entriesOf(resource)
    .filter((entry) => isMistake(entry, [...KNOWN, ...running]))
    .map((entry) =>
      messages.result('unknown-skip', {
        resource,
        field,
        entry,
        suggestion: suggestion(entry, [...KNOWN, ...running]),
      }),
    );
}

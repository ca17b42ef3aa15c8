/** Users accept a warning by its code: in a step's settings, on an object, or on the command line. */
import { SILENCE } from './annotations';
import { splitList } from './lists';
import { messages } from './messages';
import { ANNOTATIONS, type Resource } from './resource';
import { isError, type Result } from './result';
import { isSlipOf, suggestion } from '../text/wording';

/** The codes of all functions and commands. */
export interface Codes {
  readonly errors: readonly string[];
  /** Warnings and information. */
  readonly others: readonly string[];
}

/** Codes that no finding has any more. Stored settings may name them, and still have to work. */
const RETIRED = ['copy-ruled-out', 'hand-over-under-helm', 'short-type-name'];

/** A render's and a plan's code for one risk, which is accepted under either. */
const ONE_RISK = ['hand-over-first', 'owned-field-stripped'];

function codesOn(resource: Resource | undefined): string[] {
  const listed = resource?.annotation(SILENCE);
  return listed === undefined ? [] : splitList(listed);
}

/** Whether the result's object, the settings of the step that gave it, or the codes in `silence` ask not to hear of it. */
export function isSilenced(result: Result, silence: readonly string[] = []): boolean {
  const { code, resource, isSilencedByStep = false } = result;
  const isNamed = (each: string): boolean => silence.includes(each) || codesOn(resource).includes(each);
  return !isError(result) && (isSilencedByStep || (ONE_RISK.includes(code) ? ONE_RISK : [code]).some(isNamed));
}

/** For a setting or an option: an error for each entry that is no code, and a warning for each that is an error's. */
export function checkSilenced(silence: readonly string[], { errors, others }: Codes): Result[] {
  return silence.flatMap((given) => {
    if (others.includes(given)) return [];
    if (errors.includes(given)) return messages.result('silenced-error', { given });
    if (RETIRED.includes(given)) return messages.result('silences-nothing', { given, suggestion: '' });
    return messages.result('unknown-code', { given, suggestion: suggestion(given, others) });
  });
}

/**
 * For the annotation. A misspelt code there is only a warning, since all it does is leave a finding unsilenced. A code
 * that is like none of these may be that of somebody's function.
 */
export function silenceWarnings(resource: Resource, { errors, others }: Codes): Result[] {
  const field = [...ANNOTATIONS, SILENCE];
  return codesOn(resource).flatMap((given) => {
    if (others.includes(given)) return [];
    if (errors.includes(given)) return messages.result('silenced-error', { resource, field, given });
    if (!RETIRED.includes(given) && !isSlipOf(given, others)) return [];
    return messages.result('silences-nothing', { resource, field, given, suggestion: suggestion(given, others) });
  });
}

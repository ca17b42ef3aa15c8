import { formatPath, type Path } from '../yaml';
import type { Resource } from './resource';

export type Severity = 'error' | 'warning' | 'info';

/** What a result is about: an object and one of its fields, or a spot in a file that gave no object. */
export interface Place {
  readonly resource?: Resource | undefined;
  readonly field?: Path | undefined;
  /** A function gives it from the root package, and `truce` as an absolute path. */
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
}

export interface Result extends Place {
  /** What users match on, silence, and give to `truce explain`. */
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  /** Whether it is routine, such as the line that states a function's end state. `truce` shows it only with `--verbose`. */
  readonly isSummary?: boolean | undefined;
  /** Whether the user has asked for it, so that it is never folded away. */
  readonly isAnswer?: boolean | undefined;
  /** Whether only `--verbose` shows it. */
  readonly isDetail?: boolean | undefined;
  /** What a function's own code has thrown, for a test to show with its stack. */
  readonly thrown?: unknown;
  /** The name of the step that gave it. */
  readonly step?: string | undefined;
  /** The step's `silence` names its code. It is still handed on, so that it can be counted. */
  readonly isSilencedByStep?: boolean;
}

const RANK: Readonly<Record<Severity, number>> = { error: 0, warning: 1, info: 2 };

/** The worst first, because kpt shows only four results. */
export function bySeverity(a: { severity: Severity }, b: { severity: Severity }): number {
  return RANK[a.severity] - RANK[b.severity];
}

export function isError({ severity }: { severity: Severity }): boolean {
  return severity === 'error';
}

/** Errors, warnings, the summary, then other information. A failed run did nothing, so it has no information to give. */
export function inReadingOrder(results: readonly Result[]): Result[] {
  const shown = results.some(isError) ? results.filter(({ severity }) => severity !== 'info') : results;
  const summaryFirst = ({ isSummary }: Result): number => (isSummary ? 0 : 1);
  return shown.toSorted((a, b) => bySeverity(a, b) || summaryFirst(a) - summaryFirst(b));
}

/** The object and the field that a result is about; '' for none. */
export function describeSubject({ resource, field }: Place): string {
  return resource ? [resource.toString(), field && formatPath(field)].filter(Boolean).join(' ') : '';
}

/** The message, after its subject. */
export function describeResult(result: Result): string {
  const subject = describeSubject(result);
  return subject === '' ? result.message : `${subject}: ${result.message}`;
}

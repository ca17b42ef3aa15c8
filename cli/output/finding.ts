import type { Result, Severity } from '../../lib/krm';
import { formatPath } from '../../lib/yaml';
import { shortPath } from '../../lib/repo';

/** A result as `truce` shows it. But for the last, these are the keys of the JSON format. */
export interface Finding {
  /** The step that has given it. */
  readonly function?: string | undefined;
  /** An absolute path. */
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly object?: string | undefined;
  readonly field?: string | undefined;
  readonly isAnswer?: boolean | undefined;
}

export function toFinding(result: Result): Finding {
  const { severity, code, message, step, file, line, column, resource, field, isAnswer } = result;
  const about = resource && { object: resource.toString() || undefined, field: field && formatPath(field) };
  return { severity, code, message, function: step, file, line, column, ...about, isAnswer };
}

/** The message, after the object and the field that it is about. */
export function describe({ object, field, message }: Finding): string {
  const subject = [object, field].filter(Boolean).join(' ');
  return subject === '' ? message : `${subject}: ${message}`;
}

/** As in `web.yaml:3`; undefined for a finding about no file. */
export function describePlace({ file, line, column }: Finding): string | undefined {
  return file && [shortPath(file), line, column].filter(Boolean).join(':');
}

/** As in `set-managed-by: other-manager`; the code alone where no function is speaking. */
export function label(finding: Finding): string {
  return finding.function === undefined ? finding.code : `${finding.function}: ${finding.code}`;
}

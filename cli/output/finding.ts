import type { Result, Severity } from '../../lib/krm';
import { isSilenced } from '../../lib/krm/silence';
import { formatPath } from '../../lib/yaml';
import { shortPath } from '../../lib/repo/tree/paths';

export interface FilePlace {
  /** An absolute path. */
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
}

/** Where a result came from, for what the result itself does not say. */
export interface Origin extends FilePlace {
  readonly function?: string | undefined;
}

/** A result as `truce` shows it. But for the last two, these are the keys of the JSON format. */
export interface Finding extends Origin {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly object?: string | undefined;
  readonly field?: string | undefined;
  /** By its object or its step. Such a finding is counted, and never printed. */
  readonly isSilenced?: boolean;
  readonly isAnswer?: boolean | undefined;
}

export function toFinding(result: Result, origin: Origin = {}): Finding {
  const { severity, code, message, resource, field } = result;
  const { file, line, column } = result.file === undefined ? origin : result;
  const about = resource && { object: resource.toString() || undefined, field: field && formatPath(field) };
  return {
    severity,
    code,
    message,
    function: origin.function,
    file,
    line,
    column,
    ...about,
    isSilenced: isSilenced(result),
    isAnswer: result.isAnswer,
  };
}

/** The message, after the object and the field that it is about. */
export function describe({ object, field, message }: Finding): string {
  const subject = [object, field].filter(Boolean).join(' ');
  return subject === '' ? message : `${subject}: ${message}`;
}

/** As in `web.yaml:3`; undefined for a finding about no file. */
export function describePlace({ file, line, column }: FilePlace): string | undefined {
  return file && [shortPath(file), line, column].filter(Boolean).join(':');
}

/** As in `set-managed-by: other-manager`; the code alone where no function is speaking. */
export function label(finding: Finding): string {
  return finding.function === undefined ? finding.code : `${finding.function}: ${finding.code}`;
}

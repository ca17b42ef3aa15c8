import { codeOf, messageOf, type Severity } from '../lib/krm';

export interface Place {
  /** An absolute path. */
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
}

export interface Finding extends Place {
  readonly severity: Severity;
  readonly message: string;
  readonly function?: string | undefined;
  readonly object?: string | undefined;
  readonly field?: string | undefined;
}

/** Stops the work on a package, or outside one the whole command. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly place: Place = {},
  ) {
    super(message);
  }
}

export function toFinding(error: unknown, fallback: Place = {}): Finding {
  return {
    severity: 'error',
    message: messageOf(error),
    ...fallback,
    ...(error instanceof Problem ? error.place : {}),
  };
}

/** Runs a file operation, and turns the system's error into one that names the file. */
export function onFile<T>(verb: string, file: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    throw new Problem(`cannot ${verb} it: ${messageOf(error).replace(/^\w+: ([^,]*),.*/s, '$1')}`, { file });
  }
}

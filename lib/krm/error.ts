import type { Place, Result } from './result';

/** Input with which the work cannot go on. Whoever catches it reports its result. */
export class InputError extends Error {
  constructor(readonly result: Result) {
    super(result.message);
  }

  /** The same error, from a caller that knows better where it arose. */
  at(place: Place): InputError {
    return new InputError({ ...this.result, ...place });
  }
}

export function messageOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'message' in error ? String(error.message) : String(error);
}

/** The `code` of an error from the operating system, such as `ENOENT`. */
export function systemCodeOf(error: unknown): string | undefined {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : undefined;
}

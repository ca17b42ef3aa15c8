import type { Path } from '../yaml';
import type { Resource } from './resource';

/** Input that a function cannot work with. Thrown anywhere in a run, it becomes an error result. */
export class InputError extends Error {
  constructor(
    message: string,
    readonly resource?: Resource,
    readonly field?: Path,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'message' in error ? String(error.message) : String(error);
}

/** The `code` of an error from the operating system. */
export function codeOf(error: unknown): string | undefined {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : undefined;
}

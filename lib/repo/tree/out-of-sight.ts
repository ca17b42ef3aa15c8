import { InputError } from '../../krm';

/** For a file that is only looked at as evidence. If it cannot be read it is out of sight, and no reason to fail. */
export function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

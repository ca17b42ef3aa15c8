import { once } from './collections';
import type { Validator, Violation } from './schema';

function isEmptyMap(data: unknown): data is object {
  return typeof data === 'object' && data !== null && !Array.isArray(data) && Object.keys(data).length === 0;
}

/**
 * A validator is much code, and most steps have no config. So it is loaded only when there is a setting to check.
 * @param defaults What the validator fills into an empty config. Undefined if it refuses one.
 */
export function lazyValidator<Valid>(
  load: () => Validator<Valid>,
  defaults: () => Valid | undefined,
): Validator<Valid> {
  const loaded = once(load);
  function validate(data: unknown): data is Valid {
    const filling = isEmptyMap(data) ? defaults() : undefined;
    if (filling) Object.assign(data as object, filling);
    const isValid = filling !== undefined || loaded()(data);
    validate.errors = isValid ? null : loaded().errors;
    return isValid;
  }
  validate.errors = null as readonly Violation[] | null | undefined;
  return validate;
}

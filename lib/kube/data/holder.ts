/** One row of the tables of what holds data, and short ways to write one. */
import type { Resource } from '../../krm';
import { textOf } from '../../yaml';
import { carries, describeProtection, type Protection } from '../inventory/pruning';

/** A setting with which an object is deleted and its data stays. Like a protection, it has to be on the live object. */
export interface Safeguard {
  /** What follows "first". */
  readonly cure: string;
  readonly isOn: (object: Resource) => boolean;
}

export interface Holder {
  /** What follows "deletes". */
  readonly contents: string;
  readonly safeguard?: Safeguard;
}

export function annotation(protection: Protection): Safeguard {
  // The server refuses an annotation that YAML reads as a boolean.
  const value = protection.value === 'false' ? '"false"' : protection.value;
  return {
    cure: `apply it with the annotation ${describeProtection({ ...protection, value })}`,
    isOn: (object) => carries(object, protection),
  };
}

/** `byDefault` is what the operator takes when the field is missing. */
export function setting(field: string, safeValue: string, byDefault?: string): Safeguard {
  return {
    cure: `apply it with ${field}: ${safeValue}`,
    isOn: (object) => (object.text(...field.split('.')) ?? byDefault) === safeValue,
  };
}

/** For an operator that deletes data only when a finalizer asks for that. `former` is the name that it once had. */
export function withoutFinalizer(name: string, former = name): Safeguard {
  return {
    cure: `apply it without the finalizer ${name}`,
    isOn: (object) =>
      !object.list('metadata', 'finalizers').some((each) => [name, former].includes(textOf(each) ?? '')),
  };
}

/** For a kind whose volumes are optional. An object without this field has none to lose. */
export function ifItHas(field: string, { cure, isOn }: Safeguard): Safeguard {
  return { cure, isOn: (object) => object.nodeAt(...field.split('.')) === undefined || isOn(object) };
}

/** One row of the table of immutable fields, and short ways to write one. */
import type { Method } from '../../../../lib/appliers/unit';
import type { Resource } from '../../../../lib/krm';
import { type Node, type Path, Scalar, type Value } from '../../../../lib/yaml';
import type { FieldPattern } from '../../../../lib/kube/field-pattern';

/** The two manifests, as they are written. */
export interface Versions {
  readonly before: Resource;
  readonly after: Resource;
  readonly method: Method;
}

export interface Refusal {
  /** The first field that differs. */
  readonly path: Path;
  readonly doubt: string | undefined;
  /** The key of a default that the live object keeps, if that is what the new value clashes with. */
  readonly leftover?: string | undefined;
  /** How to settle the doubt, if not by trying the change. */
  readonly advice?: string;
  /** The CRD whose rule forbids it. */
  readonly crd?: Resource;
}

export interface ImmutableField {
  readonly path: readonly string[];
  /** The parts of it that may change, from the top of the object. */
  readonly except?: readonly FieldPattern[];
  /** What the server takes when the manifest has nothing. */
  readonly default?: Value;
  /** What the server stores, if that is not simply what stands at the path. */
  readonly read?: (object: Resource) => Node | undefined;
  /** The change is refused only if this holds. */
  readonly when?: (versions: Versions) => boolean;
  /** Where the answer depends on the live object, a sentence that says how. */
  readonly doubt?: (versions: Versions) => string | undefined;
  readonly leftover?: string;
}

export const inSpec = (...keys: string[]): ImmutableField[] => keys.map((key) => ({ path: ['spec', key] }));
export const atTop = (...keys: string[]): ImmutableField[] => keys.map((key) => ({ path: [key] }));

/** Whether the value is more than null, an empty string, or an empty map or list. */
export function isStated(value: Node | undefined): boolean {
  return value instanceof Scalar ? !value.isNull && value.text !== '' : Boolean(value?.size);
}

/** Whether the object sets this key of its spec. */
export const has = (object: Resource, key: string): boolean => isStated(object.nodeAt('spec', key));

/** For a field that the cluster fills in when a new object lacks it. */
export const unlessChosen =
  (key: string) =>
  ({ before }: Versions): string | undefined =>
    has(before, key) ? undefined : 'it takes only the value that the cluster chose';

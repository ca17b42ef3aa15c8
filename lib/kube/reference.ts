import type { Resource } from '../krm';
import type { Path } from '../yaml';
import type { FieldPattern } from './field-pattern';

/** An entry of a kustomization, such as a patch. */
export interface KustomizationEntry {
  readonly holder: Resource;
  readonly field: Path;
  /** As in "a patch in prod/kustomization.yaml". */
  readonly description: string;
}

/** An entry's use of a field of one object. */
export interface Reference {
  readonly entry: KustomizationEntry;
  /** List elements are wildcards, since their positions change as a build goes on. */
  readonly pattern: FieldPattern;
  readonly effect: 'sets' | 'removes' | 'reads';
  /** Whether the build fails without the map or list around the field, as it does for a JSON patch. */
  readonly needsParent?: boolean;
  /** For a label or annotation that the entry chooses its targets by: whether it accepts a value. */
  readonly selects?: (value: string | undefined) => boolean;
}

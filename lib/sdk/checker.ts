import type { Eventual } from '../engine/eventual';
import type { Schema } from '../krm';
import type { CheckedConfig } from '../krm/config';
import type { Json } from '../yaml';

export type JsonObject = Record<string, Json>;

/** What the library needs of an author's schema, whatever its kind. */
export interface Checker {
  /** As much as is known of the settings' names and types, for reading a ConfigMap's strings and for `--help`. */
  readonly schema: Schema;
  readonly check: (values: JsonObject) => Eventual<CheckedConfig<unknown>>;
}

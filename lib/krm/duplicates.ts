import { duplicateKeys } from '../yaml';
import type { Result } from './report';
import type { Resource } from './resource';

/** kubectl and kpt take the last of two equal keys without a word, and so do the functions, with one. */
export function duplicateKeyWarnings(resources: readonly Resource[]): Result[] {
  return resources.flatMap((resource) =>
    duplicateKeys(resource.original).map((field) => ({
      severity: 'warning',
      message: `the key "${String(field.at(-1))}" appears twice in one map. The last one counts; remove the other.`,
      resource,
      field,
    })),
  );
}

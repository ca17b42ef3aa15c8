import { duplicateKeys } from '../yaml';
import { messages } from './messages';
import type { Resource } from './resource';
import type { Result } from './result';

/** kubectl and kpt take the last of two equal keys without a word. So do the functions, but they warn. */
export function duplicateKeyWarnings(resources: readonly Resource[]): Result[] {
  return resources.flatMap((resource) =>
    duplicateKeys(resource.original).map((field) =>
      messages.result('duplicate-key', { resource, field, key: String(field.at(-1)) }),
    ),
  );
}

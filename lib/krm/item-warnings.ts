import { duplicateKeys } from '../yaml';
import { messages } from './messages';
import type { Resource } from './resource';
import type { Result } from './result';
import { type Codes, silenceWarnings } from './silence';
import { skipWarnings } from './skip';

/** What an object's annotations may name. */
export interface Vocabulary {
  /** Besides our own. */
  readonly functions: readonly string[];
  readonly codes: Codes;
}

/** kubectl and kpt take the last of two equal keys without a word. So do the functions, but they warn. */
export function duplicateKeyWarnings(resource: Resource): Result[] {
  return duplicateKeys(resource.original).map((field) =>
    messages.result('duplicate-key', { resource, field, key: String(field.at(-1)) }),
  );
}

/** What is wrong with the items, whatever the function. The runner reports it once, not once for each step. */
export function itemWarnings(items: readonly Resource[], { functions, codes }: Vocabulary): Result[] {
  return [
    ...items.flatMap(duplicateKeyWarnings),
    ...items.flatMap((item) => skipWarnings(item, functions)),
    ...items.flatMap((item) => silenceWarnings(item, codes)),
  ];
}

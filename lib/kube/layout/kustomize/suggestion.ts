import type { Resource } from '../../../krm';
import { type Fields, writeInline } from '../../../yaml';

/** An entry for `patches` that applies one JSON patch operation to one object. */
export function patchEntry(
  { kind, name, namespace }: Pick<Resource, 'kind' | 'name' | 'namespace'>,
  operation: Fields,
): string {
  const asRegularExpression = name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const target = { kind, name: asRegularExpression, namespace: namespace || undefined };
  return `- ${writeInline({ target, patch: `- ${writeInline(operation)}` })}`;
}

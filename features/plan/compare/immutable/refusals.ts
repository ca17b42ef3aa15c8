/** Applies the table of immutable fields to one changed object. */
import { formatTypeName, type Resource, type Result } from '../../../../lib/krm';
import { getIn, isAbsent, type Node, type Path, removeIn, textOf, toNode } from '../../../../lib/yaml';
import { placesOf } from '../../../../lib/kube/field-pattern';
import { APPLIERS } from '../../../../lib/appliers';
import { presentGroup } from '../../../../lib/kube/object-id';
import type { Update } from '../actions';
import { messages } from '../messages';
import { at } from '../version';
import type { ImmutableField, Versions } from './field';
import { firstDifference } from './meaning';
import { IMMUTABLE_FIELDS } from './table';

interface Refusal {
  readonly row: ImmutableField;
  /** The first field that differs. */
  readonly path: Path;
  readonly doubt: string | undefined;
}

function valueOf(row: ImmutableField, object: Resource): Node | undefined {
  const mutable = row.except?.flatMap((pattern) => placesOf(pattern, object.node)) ?? [];
  const value = row.read ? row.read(object) : getIn(removeIn(object.node, mutable), row.path);
  const isUnset = isAbsent(value) || textOf(value) === '';
  return isUnset && row.default !== undefined ? toNode(row.default) : value;
}

export function refusalsOf(versions: Versions): Refusal[] {
  const { before, after } = versions;
  const rows = IMMUTABLE_FIELDS.get(formatTypeName({ group: presentGroup(after), kind: after.kind })) ?? [];
  const byField = new Map<string, Refusal>();
  for (const row of rows) {
    const field = row.path.join();
    if (byField.has(field) || row.when?.(versions) === false) continue;
    const path = firstDifference(valueOf(row, before), valueOf(row, after), row.path);
    if (path) byField.set(field, { row, path, doubt: row.doubt?.(versions) });
  }
  return [...byField.values()];
}

export function immutableChanges({ before, after }: Update): Result[] {
  // kpt never makes an object anew.
  if (!after.version.isPackage && APPLIERS.some(({ recreates }) => recreates?.(after.resource))) return [];
  return refusalsOf({ before: before.resource, after: after.resource }).map(({ path, doubt }) =>
    doubt === undefined
      ? messages.result('immutable-field', at(after, path))
      : messages.result('may-be-refused', { ...at(after, path), doubt }),
  );
}

/** Applies the table of immutable fields to one changed object. */
import { formatTypeName, type Resource } from '../../../../lib/krm';
import { getIn, isAbsent, type Node, type Path, removeIn, textOf, toNode } from '../../../../lib/yaml';
import { placesOf } from '../../../../lib/kube/field-pattern';
import { isCloudGroup } from '../../../../lib/kube/kinds';
import { presentGroup } from '../../../../lib/kube/object-id';
import type { Applied } from '../version';
import { cloudFieldsOf } from './config-connector';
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

export function refusalsBetween(versions: Versions): Refusal[] {
  const { before, after } = versions;
  const type = formatTypeName({ group: presentGroup(after), kind: after.kind });
  const rows = isCloudGroup(after.group) ? cloudFieldsOf(after) : (IMMUTABLE_FIELDS.get(type) ?? []);
  const byField = new Map<string, Refusal>();
  for (const row of rows) {
    const field = row.path.join();
    if (byField.has(field) || row.when?.(versions) === false) continue;
    const path = firstDifference(valueOf(row, before), valueOf(row, after), row.path);
    if (path) byField.set(field, { row, path, doubt: row.doubt?.(versions) });
  }
  return [...byField.values()];
}

/** None for an object that gets another name, since the server then sees a new one. */
export function refusalsOf({ before, after }: { readonly before: Applied; readonly after: Applied }): Refusal[] {
  return before.name === after.name ? refusalsBetween({ before: before.resource, after: after.resource }) : [];
}

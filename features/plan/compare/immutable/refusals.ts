/** Applies the table of immutable fields, and the rules of its CRD, to one changed object. */
import { formatTypeName, type Resource } from '../../../../lib/krm';
import { getIn, type Node, removeIn, startsWith, toNode } from '../../../../lib/yaml';
import { placesOf } from '../../../../lib/kube/field-pattern';
import { isCloudGroup } from '../../../../lib/kube/kinds';
import { presentGroup } from '../../../../lib/kube/object-id';
import type { Applied } from '../version';
import { cloudFieldsOf } from './config-connector';
import { refusalsByRules } from './custom-resources';
import { withDerivedValues } from './derived';
import { type ImmutableField, isStated, type Refusal, type Versions } from './field';
import { refusalsAsSent } from './live-fields';
import { firstDifference } from './meaning';
import { IMMUTABLE_FIELDS } from './table';

interface RefusalByRow extends Refusal {
  readonly row: ImmutableField;
}

function valueOf(row: ImmutableField, object: Resource): Node | undefined {
  const mutable = row.except?.flatMap((pattern) => placesOf(pattern, object.node)) ?? [];
  const value = row.read ? row.read(object) : getIn(removeIn(object.node, mutable), row.path);
  return !isStated(value) && row.default !== undefined ? toNode(row.default) : value;
}

export function refusalsBetween(versions: Versions): RefusalByRow[] {
  const { before, after } = withDerivedValues(versions);
  const type = formatTypeName({ group: presentGroup(after), kind: after.kind });
  const rows = isCloudGroup(after.group) ? cloudFieldsOf(after) : (IMMUTABLE_FIELDS.get(type) ?? []);
  const byField = new Map<string, RefusalByRow>();
  for (const row of rows) {
    const field = row.path.join();
    if (byField.has(field) || row.when?.(versions) === false) continue;
    const path = firstDifference(valueOf(row, before), valueOf(row, after), row.path);
    if (path) byField.set(field, { row, path, doubt: row.doubt?.(versions), leftover: row.leftover });
  }
  return [...byField.values()];
}

function refusalsByTableAndRules(versions: Versions, crds: readonly Resource[]): Refusal[] {
  const byTable = refusalsBetween(versions);
  // Config Connector's kinds have both, and its table knows that it writes to the live object too.
  const isInTable = ({ path }: Refusal): boolean => byTable.some((each) => startsWith(each.path, path));
  return [...byTable, ...refusalsByRules(versions, crds).filter((refusal) => !isInTable(refusal))];
}

/** None for an object that gets another name, since the server then sees a new one. */
export function refusalsOf({ before, after }: { readonly before: Applied; readonly after: Applied }): Refusal[] {
  if (before.name !== after.name) return [];
  const versions = {
    before: before.resource,
    after: after.resource,
    method: after.version.rules.methodOf(after.resource),
  };
  return refusalsAsSent(versions, after.version.rules, (sent) => refusalsByTableAndRules(sent, after.crds()));
}

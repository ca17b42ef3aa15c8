/** Notices an inventory whose step has gone from the Kptfile. One that never had a step is kept with `truce eval`. */
import { type Resource, type Result, shellCommand } from '../../krm';
import { annotationPath, rootInventories } from '../../kube/inventory/inventory';
import { listedMembers, listsMembers } from '../../kube/inventory/listing';
import { findMembers } from '../../kube/inventory/members';
import { PACKAGE } from '../../kube/keys';
import { idKey, type ObjectId, withoutNamespace } from '../../kube/object-id';
import { everHadLine, shortPath, type Workspace } from '../../repo';
import type { Catalog } from './catalog';
import { messages } from './messages';
import type { Pipeline } from './pipeline';

/** Namespaces are left out, since they depend on the settings of the step. */
function isStale({ items, layout }: Workspace, inventory: Resource): boolean {
  const keysOf = (ids: readonly ObjectId[]): string =>
    [...new Set(ids.map((id) => idKey(withoutNamespace(id))))].sort().join();
  return listsMembers(inventory) && keysOf(listedMembers(inventory)) !== keysOf(findMembers(items, {}, layout));
}

/** Where git does not know the inventory's past, it is enough that the package is fetched and its list is out of date. */
function hadStep(workspace: Workspace, { file, kptfile }: Pipeline, inventory: Resource, name: string): boolean {
  const { tree } = workspace;
  const inHistory = everHadLine(tree, file, new RegExp(`^[^#]*truce.${name}`));
  if (inHistory) return true;
  if (!kptfile.nodeAt('upstream') || !isStale(workspace, inventory)) return false;
  return inHistory === undefined || !everHadLine(tree, workspace.absolute(workspace.pathOf(inventory)), /./);
}

export function lostStepWarnings(workspace: Workspace, root: Pipeline, catalog: Catalog): Result[] {
  const step = catalog.functions.find(({ stage }) => stage === 'inventory');
  if (!step || root.mutators.some(({ stage }) => stage === step.stage)) return [];
  const ours = rootInventories(workspace.items).find((each) => each.nodeAt(...annotationPath(each, PACKAGE)));
  if (!ours || !hadStep(workspace, root, ours, step.name)) return [];
  const command = shellCommand(['truce', 'init', shortPath(workspace.root).replace(/^-/, './-'), '--steps', step.name]);
  return [messages.result('inventory-step-lost', { resource: ours, command })];
}

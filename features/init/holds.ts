/** Where a trial render has held a field by a sign that the same step would not get from kpt. */
import type { messages as stripMessages } from '../../functions/strip-retained-fields/messages';
import { settings as stripSettings } from '../../generated/strip-retained-fields';
import type { Call } from '../../lib/engine';
import type { Resource, Result } from '../../lib/krm';
import { holdsInventory } from '../../lib/kube/inventory/inventory';
import type { Workspace } from '../../lib/repo';
import { isInFolder } from '../../lib/repo/layout/files';

type StripCode = keyof typeof stripMessages.table;

const HAND_OVER_FIRST: StripCode = 'hand-over-first';
/** How a field of a running KubeFed template is held. */
const KEPT: StripCode = 'kept-although-owned';

function heldObjects(rendered: Workspace, results: readonly Result[]): Resource[] {
  const { lastCommitted } = rendered.callerIn('.');
  const isCommitted = (resource: Resource): boolean => (lastCommitted?.(resource) ?? []).length > 0;
  return results.flatMap(({ code, resource, field }) => {
    if (!resource || !field) return [];
    // The first code is also given for a field that has gone.
    const isHeld = code === HAND_OVER_FIRST ? resource.nodeAt(...field) : code === KEPT && isCommitted(resource);
    return isHeld ? resource : [];
  });
}

/** The folders of those steps. kpt gives a step its own package and nothing else: not git, nor an inventory above. */
export function foldersWhereKptWouldStrip(
  rendered: Workspace,
  calls: readonly Call[],
  results: readonly Result[],
): string[] {
  const held = heldObjects(rendered, results);
  const inventories = rendered.items.filter(holdsInventory);
  const hasAny = (folder: string, objects: readonly Resource[]): boolean =>
    objects.some((object) => isInFolder(rendered.pathOf(object), folder));
  return calls
    .filter(({ step }) => step.name === stripSettings.name)
    .map(({ folder = '.' }) => folder)
    .filter((folder) => hasAny(folder, held) && !hasAny(folder, inventories))
    .map((folder) => rendered.absolute(folder));
}

import { settings } from '../../generated/set-managed-by';
import { count, Messages, summary, warning } from '../../lib/krm';
import { defineFunction } from '../../lib/kube/function';
import {
  holdsInventory,
  labelPath,
  liveUpdateCommand,
  UPDATE_LIVE_INVENTORY,
} from '../../lib/kube/inventory/inventory';
import { MANAGED_BY } from '../../lib/kube/keys';

export default defineFunction({
  settings,
  messages: new Messages({
    'other-manager': warning(
      'already managed by "{current}", which is kept; set overwrite to replace it, or exclude the object.',
    ),
    'update-live-inventory': UPDATE_LIVE_INVENTORY,
    labelled: summary(`{objectsCarry} ${MANAGED_BY}: {manager}.`),
    unlabelled: summary(`None of {objects} carries ${MANAGED_BY}: {manager}.`),
  }),
  accepts: (resource) => resource.isDeployable || holdsInventory(resource),
  run({ targets, config: { manager, overwrite, remove }, report }) {
    let carrying = 0;
    for (const resource of targets) {
      const field = labelPath(resource, MANAGED_BY);
      const current = resource.text(...field) ?? '';
      if (current !== '' && current !== manager && !overwrite && !remove) {
        report('other-manager', { resource, field, current });
        continue;
      }
      const changed = remove ? current === manager && resource.remove(field) : resource.set(field, manager);
      if (changed && holdsInventory(resource)) {
        const command = liveUpdateCommand(resource, 'label', MANAGED_BY, remove ? undefined : manager);
        report('update-live-inventory', { resource, command });
      }
      carrying++;
    }
    if (remove) report('unlabelled', { objects: count(targets.length, 'object'), manager });
    else report('labelled', { objectsCarry: count(carrying, 'object carries', 'objects carry'), manager });
  },
});

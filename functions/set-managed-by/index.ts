import { settings } from '../../generated/set-managed-by';
import { count, LABELS, Messages, summary, warning } from '../../lib/krm';
import { directSendsAllLabels, refusalAmong, routerForLabelling } from '../../lib/kube/config-connector/labels';
import { messages as configConnector } from '../../lib/kube/config-connector/messages';
import { DIRECT } from '../../lib/kube/config-connector/routing';
import { defineFunction } from '../../lib/kube/function';
import {
  holdsInventory,
  labelPath,
  liveUpdateCommand,
  LIVE_INVENTORY_MESSAGES,
} from '../../lib/kube/inventory/inventory';
import { MANAGED_BY } from '../../lib/kube/keys';

export default defineFunction({
  settings,
  messages: new Messages({
    'other-manager': warning(
      'already managed by "{current}", which is kept; set overwrite to replace it, or exclude the object.',
    ),
    'label-left-off': warning(
      `not labelled: its direct controller would send ${MANAGED_BY} to Google, which refuses that key. Exclude the object to accept this.`,
    ),
    ...configConnector.table,
    ...LIVE_INVENTORY_MESSAGES,
    labelled: summary(`{objectsCarry} ${MANAGED_BY}: {manager}.`),
    unlabelled: summary(`None of {objects} carries ${MANAGED_BY}: {manager}.`),
  }),
  accepts: (resource) => resource.isDeployable || holdsInventory(resource),
  run(run) {
    const { targets, config, report } = run;
    const { manager, overwrite, remove } = config;
    const router = routerForLabelling(run);
    let carrying = 0;
    for (const resource of targets) {
      const field = labelPath(resource, MANAGED_BY);
      if (!remove && directSendsAllLabels(resource)) {
        const everywhere = router.everywhere(resource);
        const refusal = refusalAmong(everywhere);
        if (refusal) report('labels-refused', { resource, field: LABELS, ...refusal });
        if (!resource.get(...field) && everywhere.some(({ route }) => route.controller === DIRECT)) {
          report('label-left-off', { resource });
          continue;
        }
      }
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

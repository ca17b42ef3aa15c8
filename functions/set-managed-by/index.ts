import { settings } from '../../generated/set-managed-by';
import { count, defineFunction } from '../../lib/krm';
import { holdsInventory, labelPath, liveUpdateAdvice } from '../../lib/kube/inventory/inventory';
import { MANAGED_BY } from '../../lib/kube/keys';

export default defineFunction({
  settings,
  accepts: (resource) => resource.isDeployable || holdsInventory(resource),
  run({ targets, config: { manager, overwrite, remove }, report }) {
    let carrying = 0;
    for (const resource of targets) {
      const path = labelPath(resource, MANAGED_BY);
      const current = resource.text(...path) ?? '';
      if (current !== '' && current !== manager && !overwrite && !remove) {
        report.warning(
          `already managed by "${current}", which is kept; set overwrite to replace it, or exclude the object.`,
          resource,
          path,
        );
        continue;
      }
      const changed = remove ? current === manager && resource.remove(path) : resource.set(path, manager);
      if (changed && holdsInventory(resource)) {
        report.info(liveUpdateAdvice(resource, 'label', MANAGED_BY, remove ? undefined : manager), resource);
      }
      carrying++;
    }
    report.summary(
      remove
        ? `None of ${count(targets.length, 'object')} carries ${MANAGED_BY}: ${manager}.`
        : `${count(carrying, 'object carries', 'objects carry')} ${MANAGED_BY}: ${manager}.`,
    );
  },
});

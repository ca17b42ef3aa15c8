import { settings as schema } from '../../generated/set-managed-by';
import { holdsInventory, labelPath, liveUpdateCommand, mayBeLive } from '../../lib/kube/inventory/inventory';
import { MANAGED_BY } from '../../lib/kube/keys';
import { defineFunction, type Resource } from '../../lib/sdk';
import { count } from '../../lib/text/wording';
import { refusalTest } from './cloud-labels';
import { messages, type Run } from './messages';

/** An apply does not carry a changed label to an inventory that is on the cluster, so the user gets a command. */
function noteLiveUpdate({ caller, report }: Run, resource: Resource): void {
  if (!holdsInventory(resource) || !mayBeLive(resource, caller)) return;
  const value = resource.text(labelPath(resource, MANAGED_BY));
  report('update-live-inventory', { resource, command: liveUpdateCommand(resource, 'label', MANAGED_BY, value) });
}

function addLabels(run: Run): void {
  const { targets, settings, report } = run;
  const { manager, overwrite } = settings;
  const wouldBeRefused = refusalTest(run);
  let labelled = 0;
  for (const resource of targets) {
    const field = labelPath(resource, MANAGED_BY);
    const current = resource.text(field);
    if (wouldBeRefused(resource)) {
      report('label-left-off', { resource });
    } else if (current && current !== manager && !overwrite) {
      report('other-manager', { resource, field, current });
    } else {
      const changed = resource.set(field, manager);
      if (changed) noteLiveUpdate(run, resource);
      labelled++;
    }
  }
  report('labelled', { objects: count(labelled, 'object'), manager });
}

function removeLabels(run: Run): void {
  const { targets, settings, report } = run;
  const { manager } = settings;
  for (const resource of targets) {
    const field = labelPath(resource, MANAGED_BY);
    if (resource.text(field) !== manager) continue;
    resource.remove(field);
    noteLiveUpdate(run, resource);
  }
  report('unlabelled', { objects: count(targets.length, 'object'), manager });
}

export default defineFunction({
  name: 'set-managed-by',
  settings: schema,
  messages,
  stage: 'labels',
  accepts: (resource) => resource.isDeployable || holdsInventory(resource),
  run(run) {
    if (run.settings.remove) removeLabels(run);
    else addLabels(run);
  },
});

import { settings as schema } from '../../generated/disable-status';
import { count, type Resource } from '../../lib/krm';
import { defineFunction } from '../../lib/sdk';
import { annotationPath, formatOf, liveUpdateCommand, mayBeLive } from '../../lib/kube/inventory/inventory';
import { messages } from './messages';

const STATUS = 'configsync.gke.io/status';
const STATUS_MODE = ['spec', 'override', 'statusMode'];
const DISABLED = 'disabled';

/** Config Sync refuses a repository that has the annotation anywhere else. */
function takesAnnotation(resource: Resource): boolean {
  const format = formatOf(resource);
  return format === 'ResourceGroup' || format === 'Kptfile';
}

function isSync(resource: Resource): boolean {
  return (
    resource.group === 'configsync.gke.io' && ['RootSync', 'RepoSync'].includes(resource.kind) && resource.isDeployable
  );
}

export default defineFunction({
  name: 'disable-status',
  settings: schema,
  messages: messages.table,
  stage: 'status',
  accepts: (resource) => takesAnnotation(resource) || isSync(resource),
  run({ targets, settings: { remove }, caller, report }) {
    for (const resource of targets) {
      const field = isSync(resource) ? STATUS_MODE : annotationPath(resource, STATUS);
      const previous = resource.text(...field) ?? '';
      const changed = remove ? previous === DISABLED && resource.prune(field) : resource.set(field, DISABLED);
      if (changed && !remove && previous !== '') report('status-was-set', { resource, field, previous });
      // The rest is about inventories.
      if (isSync(resource)) continue;
      if (changed && mayBeLive(resource, caller)) {
        const command = liveUpdateCommand(resource, 'annotate', STATUS, remove ? undefined : DISABLED);
        report('update-live-inventory', { resource, command });
      }
      if (!remove && resource.isDeployable) report('deployable-inventory', { resource });
    }
    const syncs = targets.filter(isSync).length;
    report('status-updates', {
      state: remove ? 'not disabled' : 'disabled',
      inventories: count(targets.length - syncs, 'inventory', 'inventories'),
      syncs: count(syncs, 'sync'),
    });
  },
});

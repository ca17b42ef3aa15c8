import { settings } from '../../generated/disable-status';
import { count, defineFunction, LOCAL_CONFIG, type Resource } from '../../lib/krm';
import { annotationPath, formatOf, liveUpdateAdvice } from '../../lib/kube/inventory/inventory';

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
  settings,
  accepts: (resource) => takesAnnotation(resource) || isSync(resource),
  run({ targets, config: { remove }, report }) {
    for (const resource of targets) {
      const path = isSync(resource) ? STATUS_MODE : annotationPath(resource, STATUS);
      const changed = remove
        ? resource.text(...path) === DISABLED && resource.prune(path)
        : resource.set(path, DISABLED);
      if (isSync(resource)) continue;
      if (changed) report.info(liveUpdateAdvice(resource, 'annotate', STATUS, remove ? undefined : DISABLED), resource);
      if (!remove && resource.isDeployable) {
        report.warning(
          `Config Sync refuses a repository with this ResourceGroup in it; annotate it ${LOCAL_CONFIG}: "true".`,
          resource,
        );
      }
    }
    const syncs = targets.filter(isSync).length;
    const subjects = `${count(targets.length - syncs, 'inventory', 'inventories')} and ${count(syncs, 'sync')}`;
    report.summary(`Status updates are ${remove ? 'not disabled' : 'disabled'} on ${subjects}.`);
  },
});

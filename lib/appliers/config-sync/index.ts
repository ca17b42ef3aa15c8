import type { Resource } from '../../krm';
import { MANAGED_BY } from '../../kube/keys';
import { kubectl } from '../../kube/kubectl';
import type { Applier, Pause } from '../applier';
import { handlingOf, keeps } from './markers';
import { CONFIG_SYNC, isRoot } from './settings';

const ROOT_SCOPE = ':root';

/** The annotation holds the RepoSync's namespace or `:root`, and then `_NAME` unless the sync has its default name. */
function reconcilerOf(live: Resource): string {
  const [scope = ROOT_SCOPE, name] = live.annotation('configsync.gke.io/manager')?.split('_') ?? [];
  if (scope === ROOT_SCOPE)
    return name === undefined || name === 'root-sync' ? 'root-reconciler' : `root-reconciler-${name}`;
  return name === undefined || name === 'repo-sync'
    ? `ns-reconciler-${scope}`
    : `ns-reconciler-${scope}-${name}-${name.length}`;
}

/** This stops the whole sync that the object belongs to. */
function pause(live: Resource): Pause {
  const reconciler = {
    group: 'apps',
    kind: 'Deployment',
    namespace: 'config-management-system',
    name: reconcilerOf(live),
  };
  return { stop: kubectl('scale', reconciler, '--replicas=0'), resume: kubectl('scale', reconciler, '--replicas=1') };
}

export const configSync: Applier = {
  name: 'Config Sync',
  managers: ['configsync.gke.io'],
  trackingKeys: {
    'configmanagement.gke.io': ['cluster-name', 'declared-config', 'source-path', 'token'],
    'configsync.gke.io': ['declared-fields', 'declared-version', 'git-context', 'manager', 'resource-id'],
  },
  trackingValues: { [MANAGED_BY]: 'configmanagement.gke.io', 'configmanagement.gke.io/managed': 'enabled' },
  addedLabel: MANAGED_BY,
  keeps,
  handlingOf,
  pause,
  heedsDependsOn: true,
  group: CONFIG_SYNC,
  foldersOf(object) {
    // No `dir` means the top, or a patch of a sync. Nothing here tells whether that is the top of this repository.
    const dir = object.text('spec', 'git', 'dir');
    const defaultNamespace = isRoot(object) || object.namespace === '' ? undefined : object.namespace;
    return dir === undefined ? [] : [{ pattern: dir, at: ['spec', 'git'], defaultNamespace, isRecursive: true }];
  },
};

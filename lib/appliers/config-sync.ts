import { MANAGED_BY } from '../kube/keys';
import type { Applier } from './applier';

export const configSync: Applier = {
  managers: ['configsync.gke.io'],
  trackingKeys: {
    'configmanagement.gke.io': ['cluster-name', 'declared-config', 'source-path', 'token'],
    'configsync.gke.io': ['declared-fields', 'declared-version', 'git-context', 'manager', 'resource-id'],
  },
  trackingValues: { [MANAGED_BY]: 'configmanagement.gke.io', 'configmanagement.gke.io/managed': 'enabled' },
  group: 'configsync.gke.io',
  foldersOf(object) {
    const dir = object.text('spec', 'git', 'dir');
    return dir === undefined ? [] : [{ pattern: dir, at: ['spec', 'git'], isRecursive: true }];
  },
};

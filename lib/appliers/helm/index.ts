import { MANAGED_BY } from '../../kube/keys';
import type { Applier } from '../applier';

export const helm: Applier = {
  name: 'Helm',
  managers: ['helm'],
  protection: { key: 'helm.sh/resource-policy', value: 'keep', syncer: 'Helm' },
  trackingKeys: { 'meta.helm.sh': ['release-name', 'release-namespace'] },
  trackingValues: { [MANAGED_BY]: 'Helm' },
  recreates: (object) => object.annotation('helm.sh/hook') !== undefined,
};

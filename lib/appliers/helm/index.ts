import { MANAGED_BY } from '../../kube/keys';
import type { Applier } from '../applier';
import { handlingByMarker, keptByMarker, RESOURCE_POLICY } from './markers';

export const helm: Applier = {
  name: 'Helm',
  managers: ['helm'],
  protection: { key: RESOURCE_POLICY, value: 'keep' },
  trackingKeys: { 'meta.helm.sh': ['release-name', 'release-namespace'] },
  trackingValues: { [MANAGED_BY]: 'Helm' },
  keeps: keptByMarker,
  handlingOf: handlingByMarker,
};

import { carries } from '../../kube/inventory/pruning';
import type { Applier } from '../applier';
import { foldersOf } from './folders';
import { handlingByMarker, keptByMarker, SYNC_OPTIONS } from './markers';

export const ARGO_GROUP = 'argoproj.io';
/** The annotation that names an object's Application, before its first colon. */
export const TRACKING_ID = 'argocd.argoproj.io/tracking-id';

export const argoCd: Applier = {
  name: 'Argo CD',
  // Under Replace=true it names no manager, so the server takes the name of the program.
  managers: ['argocd-controller', 'argocd-application-controller', 'argocd'],
  protection: { ...SYNC_OPTIONS, value: 'Prune=false' },
  trackingKeys: { 'argocd.argoproj.io': ['tracking-id', 'installation-id', 'instance'] },
  keeps: keptByMarker,
  handlingOf: (object) => handlingByMarker(object),
  replaces: (object) => carries(object, { ...SYNC_OPTIONS, value: 'Replace=true' }),
  group: ARGO_GROUP,
  // It would even apply the file, since it does not heed local-config.
  needsNoInventory: true,
  foldersOf,
};

/** The labels and annotations that are not simply handed down. */
import { APPLIERS } from '../../lib/appliers';
import { isTransient, LOCAL_CONFIG } from '../../lib/krm';
import { LAST_APPLIED, MANAGED_BY, OWNING_INVENTORY, RECONCILER, RETAINED } from '../../lib/kube/keys';
import { HNC, NAME_LABEL } from './hnc';

/** Keys that say something about one object only. A copy has its own, or none. */
export function isIndividual(key: string): boolean {
  return isTransient(key) || key.startsWith('internal.kpt.dev/') || key === OWNING_INVENTORY;
}

/** Other steps set these object by object. A copy starts with its source's; following it later would undo their work. */
export const SET_BY_OTHER_STEPS = [MANAGED_BY, RECONCILER, RETAINED, 'cnrm.cloud.google.com/blueprint'];

export function isHncKey(key: string): boolean {
  return key.includes('/') && key.slice(0, key.indexOf('/')).endsWith(HNC);
}

const TRACKING_KEYS = new Set(
  APPLIERS.flatMap(({ trackingKeys }) => Object.entries(trackingKeys)).flatMap(([prefix, names]) =>
    names.map((name) => `${prefix}/${name}`),
  ),
);

/** Whether a syncer writes this on an object to claim it. On another object, it would be a false claim. */
export function isTrackingMark(key: string, value = ''): boolean {
  if (TRACKING_KEYS.has(key) || key.startsWith('applyset.kubernetes.io/')) return true;
  return APPLIERS.some(({ trackingValues }) => trackingValues?.[key] === value);
}

/** Whether a tool keeps this key on each Namespace, so that no setting can make it a managed one. */
export function isReserved(key: string, value: string): boolean {
  return (
    isIndividual(key) ||
    isHncKey(key) ||
    isTrackingMark(key, value) ||
    key.startsWith('krm-truce/') ||
    [NAME_LABEL, LAST_APPLIED, LOCAL_CONFIG, ...SET_BY_OTHER_STEPS].includes(key)
  );
}

/** What keeps an applier from pruning an object. */
import { type Resource, splitList } from '../../krm';

/** An annotation with which an object asks to outlive its manifest. It is read from the live object. */
export interface Protection {
  readonly key: string;
  readonly value: string;
  /** Whether the value may be one of several, with commas between them. */
  readonly isList?: boolean;
}

export const KEEP: Protection = { key: 'cli-utils.sigs.k8s.io/on-remove', value: 'keep' };
const DETACH: Protection = { key: 'client.lifecycle.config.k8s.io/deletion', value: 'detach' };

/** Those of kpt and Config Sync. */
export const PACKAGE_PROTECTIONS = [KEEP, DETACH];

/** The object is still pruned, but Config Connector leaves the cloud resource. */
export const ABANDON: Protection = { key: 'cnrm.cloud.google.com/deletion-policy', value: 'abandon' };

export function carries(resource: Resource, { key, value, isList }: Protection): boolean {
  const stated = resource.annotation(key) ?? '';
  return isList ? splitList(stated).includes(value) : stated === value;
}

export function describeProtection({ key, value }: Protection): string {
  return `${key}: ${value}`;
}

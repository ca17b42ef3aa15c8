/** What a prune destroys, and what keeps an applier from it. */
import { formatTypeName, type Resource, splitList } from '../../krm';
import { isCloudGroup } from '../kinds';
import type { GroupKind } from '../object-id';

/** What goes with an object of each type. */
const CONTENTS = new Map([
  ['Namespace', 'every object in it, also those that no package lists'],
  ['CustomResourceDefinition.apiextensions.k8s.io', 'every object of its kind in the cluster'],
  ['PersistentVolume', 'the volume, and its data unless the reclaim policy is Retain'],
  ['PersistentVolumeClaim', "the volume's data, unless that has the reclaim policy Retain"],
  ['StatefulSet.apps', 'its pods with their local data, and its claims if their retention policy is Delete'],
]);

/** Undefined for a type that can simply be made again. */
export function contentsOf(type: GroupKind): string | undefined {
  return isCloudGroup(type.group) ? 'the cloud resource, with all that it stores' : CONTENTS.get(formatTypeName(type));
}

export function holdsData(type: GroupKind): boolean {
  return contentsOf(type) !== undefined;
}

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

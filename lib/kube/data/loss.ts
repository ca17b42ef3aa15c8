/** What is lost when an object is deleted. */
import { formatTypeName, type Resource } from '../../krm';
import type { GroupKind } from '../object-id';
import { cloudHolder } from './clouds';
import type { Holder } from './holder';
import { OPERATOR_KINDS } from './operators';

/** With any value but "false", it marks an object of any kind. */
const HOLDS_DATA = 'krm-truce/holds-data';
const MARKED: Holder = { contents: `the data that its annotation ${HOLDS_DATA} stands for` };

const HOLDERS: ReadonlyMap<string, Holder> = new Map(
  Object.entries({
    Namespace: { contents: 'every object in it, also those that git does not have' },
    'CustomResourceDefinition.apiextensions.k8s.io': { contents: 'every object of its kind in the cluster' },
    PersistentVolume: { contents: 'the volume, and its data unless the reclaim policy is Retain' },
    PersistentVolumeClaim: { contents: "the volume's data, unless that has the reclaim policy Retain" },
    'StatefulSet.apps': {
      contents: 'its pods with their local data, and its claims if their retention policy is Delete',
    },
    ...OPERATOR_KINDS,
  }),
);

function holderOf(type: GroupKind): Holder | undefined {
  return HOLDERS.get(formatTypeName(type)) ?? cloudHolder(type);
}

function isMarked(object: Resource): boolean {
  return (object.annotation(HOLDS_DATA) ?? 'false').toLowerCase() !== 'false';
}

/** All that can be said of an object whose manifest is gone, such as an entry of an inventory. */
export function kindHoldsData(type: GroupKind): boolean {
  return holderOf(type) !== undefined;
}

export function holdsData(object: Resource): boolean {
  return kindHoldsData(object) || isMarked(object);
}

/** Undefined if it can simply be made again, or is set to leave its data behind. The user's mark always counts. */
export function lossOf(object: Resource): Holder | undefined {
  const holder = holderOf(object);
  if (holder && !holder.safeguard?.isOn(object)) return holder;
  return isMarked(object) ? MARKED : undefined;
}

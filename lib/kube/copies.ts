/** The objects that propagate-objects has made. */
import type { Resource } from '../krm';
import { INHERITED_FROM } from './keys';
import { idKey, withoutNamespace } from './object-id';

/** Also true of a Namespace that was made for an anchor. */
export function isPropagated(resource: Resource): boolean {
  return resource.label(INHERITED_FROM) !== undefined && resource.isDeployable;
}

/** The `idKey` of the object that a copy was made from. */
export function sourceKeyOf(copy: Resource): string {
  return idKey({ ...withoutNamespace(copy), namespace: copy.label(INHERITED_FROM) ?? '' });
}

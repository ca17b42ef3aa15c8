import { Resource } from '../krm';

/** A copy of the object as an applier puts it into a namespace. It is located in the same file. */
export function inNamespace(object: Resource, namespace: string): Resource {
  const copy = new Resource(object.node, () => object.location);
  copy.set(['metadata', 'namespace'], namespace);
  return copy;
}

/** An object part-way through a build. Each step makes a new one, since overlays share what their base has built. */
import { once, Resource } from '../../krm';
import { Mapping, type Node, type Path, setIn, ShapeError, toNode, type Value } from '../../yaml';
import { KnownKinds } from '../../kube/kinds';
import type { BuiltObject } from '../../kube/deployment';
import type { Reference } from '../../kube/reference';

export type Id = Pick<Resource, 'name' | 'namespace'>;

export interface BuildItem extends BuiltObject {
  /** What it was called before each step that could rename it, the oldest first. kustomize still knows it by those. */
  readonly earlierIds: readonly Id[];
  /** In the order in which they were added. */
  readonly prefixes: readonly string[];
  readonly suffixes: readonly string[];
}

const kindsWithoutCrds = once(() => new KnownKinds([]));

/** Like kustomize, this knows the built-in kinds only. */
export function isClusterScoped(object: Resource): boolean {
  return kindsWithoutCrds().isNamespaced(object) === false;
}

export function fromFile(resource: Resource): BuildItem {
  return { resource, built: resource, references: [], earlierIds: [], prefixes: [], suffixes: [] };
}

export function withContent(object: BuildItem, node: Node | undefined): BuildItem {
  if (node === object.built.node || !(node instanceof Mapping)) return object;
  return { ...object, built: new Resource(node, () => object.resource.location) };
}

/** A path that runs through a value of the wrong shape sets nothing. kustomize fails there, whatever we do. */
export function setIfPossible(root: Node, path: Path, value: Value): Node {
  try {
    return setIn(root, path, toNode(value));
  } catch (error) {
    if (error instanceof ShapeError) return root;
    throw error;
  }
}

export function withValue(object: BuildItem, path: Path, value: Value): BuildItem {
  return withContent(object, setIfPossible(object.built.node, path, value));
}

export function rememberingId(object: BuildItem): BuildItem {
  const { name, namespace } = object.built;
  return { ...object, earlierIds: [...object.earlierIds, { name, namespace }] };
}

export function withReferences(object: BuildItem, references: readonly Reference[]): BuildItem {
  return references.length === 0 ? object : { ...object, references: [...object.references, ...references] };
}

export function withDoubt(object: BuildItem, doubt: string): BuildItem {
  return { ...object, doubt: object.doubt ?? doubt };
}

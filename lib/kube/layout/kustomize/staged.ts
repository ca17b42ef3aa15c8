/** An object part-way through a build. Each step makes a new one, since overlays share what their base has built. */
import { once, Resource } from '../../../krm';
import { Mapping, type Node, type Path, setIn, ShapeError, toNode, type Value } from '../../../yaml';
import { KnownKinds } from '../../kinds';
import type { Placed } from '../deployment';
import type { Reference } from '../reference';

export type Id = Pick<Resource, 'name' | 'namespace'>;

export interface Staged extends Placed {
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

export function fromFile(resource: Resource): Staged {
  return { resource, built: resource, references: [], earlierIds: [], prefixes: [], suffixes: [] };
}

export function withContent(object: Staged, node: Node | undefined): Staged {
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

export function withValue(object: Staged, path: Path, value: Value): Staged {
  return withContent(object, setIfPossible(object.built.node, path, value));
}

export function rememberingId(object: Staged): Staged {
  const { name, namespace } = object.built;
  return { ...object, earlierIds: [...object.earlierIds, { name, namespace }] };
}

export function withReferences(object: Staged, references: readonly Reference[]): Staged {
  return references.length === 0 ? object : { ...object, references: [...object.references, ...references] };
}

export function withDoubt(object: Staged, doubt: string): Staged {
  return { ...object, doubt: object.doubt ?? doubt };
}

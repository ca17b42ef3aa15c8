/** An object part-way through a build. Each step makes a new one, since overlays share what their base has built. */
import { Resource } from '../../../krm';
import { Mapping, type Node, type Path, setIn, ShapeError, toNode, type Value } from '../../../yaml';
import type { Placed } from '../deployment';
import type { Reference } from '../reference';

export type Id = Pick<Resource, 'name' | 'namespace'>;

export interface Built extends Placed {
  /** What it was called before each step that could rename it, the oldest first. kustomize still knows it by those. */
  readonly earlierIds: readonly Id[];
  /** In the order in which they were added. */
  readonly prefixes: readonly string[];
  readonly suffixes: readonly string[];
}

export function fromFile(resource: Resource): Built {
  return { resource, built: resource, references: [], earlierIds: [], prefixes: [], suffixes: [] };
}

export function withContent(object: Built, node: Node | undefined): Built {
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

export function withValue(object: Built, path: Path, value: Value): Built {
  return withContent(object, setIfPossible(object.built.node, path, value));
}

export function rememberingId(object: Built): Built {
  const { name, namespace } = object.built;
  return { ...object, earlierIds: [...object.earlierIds, { name, namespace }] };
}

export function withReferences(object: Built, references: readonly Reference[]): Built {
  return references.length === 0 ? object : { ...object, references: [...object.references, ...references] };
}

export function withDoubt(object: Built, doubt: string): Built {
  return { ...object, doubt: object.doubt ?? doubt };
}

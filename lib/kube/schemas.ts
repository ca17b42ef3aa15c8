/** What a CustomResourceDefinition says about the fields of its objects. */
import type { Resource } from '../krm';
import { child, getIn, isAbsent, itemsOf, type Node, type Path, textIn, textOf } from '../yaml';

/** Finds the CRDs of an object's kind. A repository may hold none, or one for each of its clusters. */
export type DefinitionFinder = (object: Resource) => readonly Resource[];

function versionsFor(crd: Resource, { apiVersion, group }: Resource): Node[] {
  return crd.list('spec', 'versions').filter((version) => `${group}/${textIn(version, 'name') ?? ''}` === apiVersion);
}

/** Those of the object's version, or all if the CRD lacks that. An old CRD has one schema for all its versions. */
function schemasIn(crd: Resource, object: Resource): Node[] {
  const own = versionsFor(crd, object);
  const holders = (own.length > 0 ? own : crd.list('spec', 'versions')).map((version) => child(version, 'schema'));
  return [...holders, crd.nodeAt('spec', 'validation')].flatMap((holder) => child(holder, 'openAPIV3Schema') ?? []);
}

/** The schema of a map's key or a list's element. */
export function inside(schema: Node | undefined, step: string | number): Node | undefined {
  if (typeof step === 'number') return child(schema, 'items');
  return child(child(schema, 'properties'), step) ?? child(schema, 'additionalProperties');
}

/** Whether the CRD describes the object's own version. */
export function definesVersionOf(crd: Resource, object: Resource): boolean {
  return versionsFor(crd, object).length > 0;
}

/** What tells an element of a list from the others, with defaults filled in. Nothing, unless the list is of type map. */
export function listKeysOf(list: Node | undefined, element: Node): [key: string, value: Node][] {
  const keys = itemsOf(child(list, 'x-kubernetes-list-map-keys')).flatMap((key) => textOf(key) ?? []);
  return keys.flatMap((key): [string, Node][] => {
    const stated = child(element, key);
    const value = isAbsent(stated) ? getIn(list, ['items', 'properties', key, 'default']) : stated;
    return value ? [[key, value]] : [];
  });
}

/** The field's schema in each of the CRDs. Undefined where one does not describe it. */
export function schemasAt(crds: readonly Resource[], object: Resource, path: Path): (Node | undefined)[] {
  return crds.flatMap((crd) => schemasIn(crd, object)).map((root) => path.reduce<Node | undefined>(inside, root));
}

/** A key that only one of several alternatives asks for counts too, since the object may rest on that one. */
export function requiresKey(schema: Node | undefined, key: string): boolean {
  if (!schema) return false;
  const parts = ['allOf', 'anyOf', 'oneOf'].flatMap((keyword) => itemsOf(getIn(schema, [keyword])));
  const required = itemsOf(child(schema, 'required'));
  return required.some((each) => textOf(each) === key) || parts.some((part) => requiresKey(part, key));
}

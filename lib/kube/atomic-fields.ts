/** Tells the lists and maps that the API server treats as one value, so that whoever changes a part owns all of it. */
import type { Resource } from '../krm';
import { Mapping, type Node, type Path, Sequence, textIn } from '../yaml';
import { isBuiltin } from './kinds';
import { schemasAt } from './schemas';

/** In any kind, the server keeps these key by key or element by element. */
const NEVER_ATOMIC = /^(metadata(\..*)?|spec|status|data|binaryData|.*\.metadata|.*\.metadata\.(labels|annotations))$/;

/** The lists of built-in kinds whose elements have owners of their own. It names the likely ones. */
const KEYED_LISTS =
  /(^|\.)(containers|initContainers|env|volumes|volumeMounts|hostAliases|topologySpreadConstraints)$|^(webhooks|secrets|spec\.ports)$|ontainers\.\d+\.ports$/;

/** The maps of built-in kinds that are one value: selectors, and references to other objects. */
const ATOMIC_MAPS = [
  /(selector|ref|reference)$/i,
  /(nodeAffinity\.required\w*|\.dataSource|defaultBackend\.(service\.port|resource)|\.paramKind|\.matchConstraints|\.matchResources)$/,
  /^(target|involvedObject|related|regarding|nodeTopology)$/,
];

export function isNeverAtomic(path: Path): boolean {
  return NEVER_ATOMIC.test(path.join('.'));
}

function isAtomicBy(schema: Node | undefined, value: Mapping | Sequence): boolean {
  if (!schema) return true;
  if (value instanceof Mapping) return textIn(schema, 'x-kubernetes-map-type') === 'atomic';
  return (textIn(schema, 'x-kubernetes-list-type') ?? 'atomic') === 'atomic';
}

/** Also true where nothing tells, as in a custom resource without its CRD. A list's element does not count. */
export function mayBeAtomic(object: Resource, path: Path, crds: readonly Resource[]): boolean {
  const value = object.nodeAt(...path);
  if (!(value instanceof Mapping || value instanceof Sequence)) return false;
  if (typeof path.at(-1) === 'number' || isNeverAtomic(path)) return false;
  if (isBuiltin(object)) {
    const field = path.join('.');
    return value instanceof Mapping ? ATOMIC_MAPS.some((map) => map.test(field)) : !KEYED_LISTS.test(field);
  }
  const schemas = schemasAt(crds, object, path);
  return schemas.length === 0 || schemas.some((schema) => isAtomicBy(schema, value));
}

/** How an entry names its object. It goes by name, so it also covers that object's namesakes in other deployments. */
import { describeId, type Resource } from '../../lib/krm';
import { type Path, startsWith } from '../../lib/yaml';
import type { Variant } from '../../lib/kube/deployment';
import type { KnownKinds } from '../../lib/kube/kinds';
import { isFinal, type ObjectId, withoutNamespace } from '../../lib/kube/object-id';
import type { OwnedField } from './owned';
import { declares } from './reverted';

/** An object in one deployment, with all that others own of it there. */
export interface OwnedObject {
  readonly variant: Variant;
  readonly id: ObjectId;
  readonly owned: readonly OwnedField[];
}

/** Without a namespace where the cluster would know another: charts put one even on cluster-scoped objects. */
export function idInCluster(built: Resource, kinds: KnownKinds): ObjectId {
  const keepsNamespace = kinds.isNamespaced(built) !== false && isFinal(built.namespace);
  return { ...withoutNamespace(built), namespace: keepsNamespace ? built.namespace : '' };
}

/** kustomize gives its namespace to every custom resource, also to one that has none on the cluster. */
export function mayBeClusterScoped({ resource, built }: Variant, kinds: KnownKinds): boolean {
  return kinds.isNamespaced(built) === undefined && resource.namespace === '';
}

function describe({ id, variant }: OwnedObject): string {
  return `${describeId(id)} in ${variant.deployment.name}`;
}

/** For a message: one of the namesakes whose manifest lacks the field. */
export function oneThatLacks(namesakes: readonly OwnedObject[], path: Path): string | undefined {
  const found = namesakes.find(({ variant }) => !declares(variant.built, path));
  return found && describe(found);
}

/** For a message: another of the namesakes whose manifest declares the field, while nobody else owns it there. */
export function oneThatApplies(namesakes: readonly OwnedObject[], object: OwnedObject, path: Path): string | undefined {
  const appliesOwnValue = ({ variant, owned }: OwnedObject): boolean =>
    variant.built.nodeAt(...path) !== undefined && !owned.some((field) => startsWith(path, field.path));
  const found = namesakes.find((other) => other !== object && appliesOwnValue(other));
  return found && describe(found);
}

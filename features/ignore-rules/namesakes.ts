/** An entry goes by name, so it also covers objects of that name in other deployments, and perhaps in other namespaces. */
import { describeId, groupBy } from '../../lib/krm';
import { type Path, startsWith } from '../../lib/yaml';
import type { Variant } from '../../lib/kube/deployment';
import { idKey, type ObjectId } from '../../lib/kube/object-id';
import type { OwnedField } from './owned';

/** An object in one deployment, with all that others own of it there. */
export interface Surveyed {
  readonly variant: Variant;
  readonly id: ObjectId;
  readonly owned: readonly OwnedField[];
}

function inAnyNamespace(id: ObjectId): string {
  return idKey({ ...id, namespace: '' });
}

/** Whether the manifest declares the field, and nobody else owns it. */
function appliesOwnValue({ variant, owned }: Surveyed, path: Path): boolean {
  return variant.built.get(...path) !== undefined && !owned.some((field) => startsWith(path, field.path));
}

export class Namesakes {
  private readonly byId: ReadonlyMap<string, readonly Surveyed[]>;
  private readonly byName: ReadonlyMap<string, readonly Surveyed[]>;

  constructor(objects: readonly Surveyed[]) {
    this.byId = groupBy(objects, ({ id }) => idKey(id));
    this.byName = groupBy(objects, ({ id }) => inAnyNamespace(id));
  }

  /** For a message: an object that this one's entry would cover, and whose manifest's value has to be applied. */
  oneThatApplies(object: Surveyed, path: Path): string | undefined {
    const covered = (object.id.namespace === '' ? this.byName : this.byId).get(idKey(object.id)) ?? [];
    const found = covered.find((other) => other !== object && appliesOwnValue(other, path));
    return found && `${describeId(found.id)} in ${found.variant.deployment.name}`;
  }
}

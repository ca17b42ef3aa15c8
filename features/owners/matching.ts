/** Finds the live object that each manifest has become. */
import { groupBy, type Resource } from '../../lib/krm';
import type { Variant } from '../../lib/kube/deployment';
import { idKey, type ObjectId } from '../../lib/kube/object-id';
import { hasManagedFields } from './managed-fields';
import { messages } from './messages';

export interface Counterparts {
  readonly variant: Variant;
  /** Several if the manifest has no namespace and could be any of them; none if the input lacks it. */
  readonly candidates: readonly Resource[];
}

function nameKey({ group, kind, name }: ObjectId): string {
  return idKey({ group, kind, name, namespace: '' });
}

/** An ApplicationSet's `{{namespace}}` says no more than none. */
function hasNamespace({ namespace }: ObjectId): boolean {
  return namespace !== '' && !namespace.includes('{{');
}

/** kubectl prints an object twice if it is asked for twice, and perhaps only once with its managedFields. */
function oneOf(copies: readonly [Resource, ...Resource[]]): Resource {
  const uids = new Set(copies.flatMap((copy) => copy.text('metadata', 'uid') ?? []));
  if (uids.size > 1) throw messages.failure('live-objects-clash', { object: copies[0] });
  return copies.findLast(hasManagedFields) ?? copies[0];
}

export class LiveObjects {
  private readonly byId: ReadonlyMap<string, Resource>;
  private readonly byName: ReadonlyMap<string, Resource[]>;

  constructor(objects: readonly Resource[]) {
    this.byId = new Map([...groupBy(objects, idKey)].map(([id, copies]) => [id, oneOf(copies)]));
    this.byName = groupBy(this.byId.values(), nameKey);
  }

  get size(): number {
    return this.byId.size;
  }

  match(variants: readonly Variant[]): Counterparts[] {
    const named = new Set(variants.flatMap(({ built }) => (hasNamespace(built) ? idKey(built) : [])));
    return variants.map((variant) => {
      const { built } = variant;
      // The server drops the namespace from a manifest of a cluster-scoped kind.
      const exact = this.byId.get(idKey(built)) ?? this.byId.get(nameKey(built));
      if (exact || hasNamespace(built)) return { variant, candidates: exact ? [exact] : [] };
      const namesakes = this.byName.get(nameKey(built)) ?? [];
      return { variant, candidates: namesakes.filter((each) => !named.has(idKey(each))) };
    });
  }
}

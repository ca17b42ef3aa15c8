/** Finds the live object that each manifest has become. */
import { groupBy, type Resource } from '../krm';
import { messages } from './messages';
import { idKey, ObjectIndex } from './object-id';

export function hasManagedFields(live: Resource): boolean {
  return live.list('metadata', 'managedFields').length > 0;
}

/** kubectl prints an object twice if it is asked for twice, and perhaps only once with its managedFields. */
function oneOf(copies: readonly [Resource, ...Resource[]]): Resource {
  const uids = new Set(copies.flatMap((copy) => copy.text('metadata', 'uid') ?? []));
  if (uids.size > 1) throw messages.failure('live-objects-clash', { object: copies[0] });
  return copies.findLast(hasManagedFields) ?? copies[0];
}

export class LiveObjects {
  readonly size: number;
  private readonly index: ObjectIndex<Resource>;

  constructor(objects: readonly Resource[]) {
    if (objects.length > 0 && !objects.some(hasManagedFields)) throw messages.failure('no-managed-fields');
    const distinct = [...groupBy(objects, idKey).values()].map(oneOf);
    this.size = distinct.length;
    this.index = new ObjectIndex(distinct, (object) => object);
  }

  /** A manifest without a namespace is none of the objects that others, whose keys are `stated`, name in full. */
  candidatesFor(manifest: Resource, stated: ReadonlySet<string>): Resource[] {
    const isLeftForIt = (live: Resource): boolean =>
      live.namespace === '' || live.namespace === manifest.namespace || !stated.has(idKey(live));
    return this.index.matching(manifest).filter(isLeftForIt);
  }
}

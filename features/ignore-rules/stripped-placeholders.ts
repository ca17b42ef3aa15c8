/** A placeholder is the only sign of its owner. Once it is stripped, the entry that was written for it is that sign. */
import { groupBy } from '../../lib/krm';
import type { Variant } from '../../lib/kube/deployment';
import { placesOf } from '../../lib/kube/field-pattern';
import { idKey, type ObjectId } from '../../lib/kube/object-id';
import { RULES } from '../../lib/kube/retention/rules';
import type { Origin } from '../../lib/kube/secrets';
import type { Holder } from './holder';
import { unheard } from './messages';
import type { OwnedField } from './owned';
import { WrittenItems } from './written-items';

const PLACEHOLDERS = RULES.filter(({ fieldIsEvidence }) => fieldIsEvidence).flatMap(({ fields, owner }) =>
  [...new Set(Object.values(fields).flat())].map((pattern) => ({ pattern, owner })),
);

/** Gives the fields that an object lacks, that may have held a placeholder, and that the holder has an entry for. */
export function strippedPlaceholders({
  resource: holder,
  kind,
  syncer,
}: Holder): (variant: Variant, id: ObjectId, origin: Origin) => OwnedField[] {
  const written = new WrittenItems(holder).writtenItems(kind.list).map(syncer.contentOf);
  const byObject = groupBy(written, ({ id }) => idKey(id));
  return ({ resource, built, deployment: { definitionsOf } }, id, origin) => {
    const earlier = byObject.get(idKey(id))?.flatMap(({ paths }) => paths);
    if (!earlier) return [];
    const hasEntry = ({ path }: OwnedField): boolean =>
      syncer
        .entries([{ resource, built, id, origin, definitionsOf, paths: [path] }], unheard)
        .flatMap((entry) => syncer.contentOf(entry).paths)
        .every((spelling) => earlier.includes(spelling));
    return PLACEHOLDERS.flatMap(({ pattern, owner }) =>
      placesOf(pattern, built.node).map((path) => ({ path, owner, isInAtomic: false })),
    ).filter((field) => !built.nodeAt(...field.path) && hasEntry(field));
  };
}

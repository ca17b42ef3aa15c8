/** Finds the CRDs of a plan's custom resources. Files are searched only for the kinds of objects that change. */
import { formatTypeName, groupBy, memoized, type Resource } from '../../../lib/krm';
import { isBuiltin, isCrd, kindDefinedBy } from '../../../lib/kube/kinds';
import { idKey } from '../../../lib/kube/object-id';
import { equal } from '../../../lib/yaml';
import type { Pair, Version } from './version';

function versionsOf({ before, after }: Pair): Version[] {
  return [before, after].filter((each) => each !== undefined);
}

/** The objects that the other version lacks, or has otherwise. */
function changedIn(version: Version, other: Version | undefined): readonly Resource[] {
  const [own, others] = [version, other].map((each) => each?.settings.scope?.defaultNamespace);
  if (!other || own !== others) return version.items;
  const byId = groupBy(other.items, idKey);
  return version.items.filter((item) => !byId.get(idKey(item))?.some(({ node }) => equal(node, item.node)));
}

export class Definitions {
  private readonly inVersion = memoized(({ items, layout }: Version) => {
    const crds = items.filter((item) => isCrd(item) && layout.holdsObjects(item));
    return groupBy(crds, (crd) => formatTypeName(kindDefinedBy(crd)));
  });

  constructor(private readonly pairs: readonly Pair[]) {}

  private appliedBy(versions: readonly Version[], object: Resource): Resource[] {
    const type = formatTypeName(object);
    return versions.flatMap((version) => this.inVersion(version).get(type) ?? []);
  }

  /** Those of the object's own unit, on either side. Without any, those of all other units and files. */
  of(object: Resource, pair: Pair): Resource[] {
    if (isBuiltin(object)) return [];
    const own = this.appliedBy(versionsOf(pair), object);
    if (own.length > 0) return own;
    const inFiles = versionsOf(pair).flatMap((version) => (version.around ?? version.layout).definitionsOf(object));
    return [...new Set([...this.appliedBy(this.pairs.flatMap(versionsOf), object), ...inFiles])];
  }

  /** Where one of those CRDs is written. Undefined for one of the unit's own, which cannot be a stale copy. */
  fileOf(crd: Resource, pair: Pair): string | undefined {
    const applies = ({ items }: Version): boolean => items.includes(crd);
    if (versionsOf(pair).some(applies)) return undefined;
    const other = this.pairs.flatMap(versionsOf).find(applies);
    return other ? other.placeOf(crd).file : crd.location.path;
  }

  private ofChangedObjects(pair: Pair): Resource[] {
    const { before, after } = pair;
    const changed = [...(before ? changedIn(before, after) : []), ...(after ? changedIn(after, before) : [])];
    const objects = changed.filter(({ isDeployable }) => isDeployable);
    return [...groupBy(objects, formatTypeName).values()].flatMap(([object]) => this.of(object, pair));
  }

  /** A kind keeps its scope when its CRD comes, goes or moves, so every version's CRDs count for all. */
  clusterScopedTypes(): string[] {
    const applied = this.pairs.flatMap(versionsOf).flatMap((version) => [...this.inVersion(version).values()].flat());
    const crds = [...applied, ...this.pairs.flatMap((pair) => this.ofChangedObjects(pair))];
    const kinds = crds.map(kindDefinedBy).filter(({ namespaced }) => !namespaced);
    return [...new Set(kinds.map(formatTypeName))];
  }
}

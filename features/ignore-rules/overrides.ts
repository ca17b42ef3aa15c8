/** A patch replaces a list of a custom resource as a whole, and so can drop what has been written into the holder. */
import { some } from '../../lib/krm';
import { fingerprint, itemsOf, type Node, type Path } from '../../lib/yaml';
import type { Variant } from '../../lib/kube/deployment';
import { overlaps } from '../../lib/kube/field-pattern';
import type { SyncerReport } from './messages';
import type { Requirement } from './syncer';

export function listHolding(field: Path, items: readonly Node[]): Requirement {
  return {
    field,
    isMetBy(holder) {
      const present = new Set(itemsOf(holder.nodeAt(...field)).map((item) => fingerprint(item)));
      return items.every((item) => present.has(fingerprint(item)));
    },
  };
}

/** `builds` are those of the edited holder. */
export function warnOfOverrides(
  builds: readonly Variant[],
  requirements: readonly Requirement[],
  report: SyncerReport,
): void {
  for (const { resource, built, references, deployment } of builds) {
    for (const { field, isMetBy } of requirements) {
      if (!isMetBy(resource) || isMetBy(built)) continue;
      const writers = references.filter(({ effect, pattern }) => effect !== 'reads' && overlaps(pattern, field));
      const patches = [...new Set(writers.map(({ entry }) => entry.description))];
      report('overridden-in-build', { resource, field, by: patches.length > 0 ? some(patches) : deployment.name });
    }
  }
}

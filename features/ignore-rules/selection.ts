/** The settings `include` and `exclude`. A selector may mean an object before or after a kustomization has renamed it. */
import { anyOf, isSkipped, type Matcher, type Selection, unmatched } from '../../lib/krm';
import type { Variant } from '../../lib/kube/deployment';
import type { SyncerReport } from './messages';

function fits({ resource, built }: Variant, matches: Matcher): boolean {
  return matches(resource) || matches(built);
}

/** An object that is skipped only by strip-retained-fields still gets its entry, since nothing else ends its fight. */
export function selection({ include = ['*'], exclude = [] }: Selection): (variant: Variant) => boolean {
  const isIncluded = anyOf(include);
  const isExcluded = anyOf(exclude);
  return (variant) => fits(variant, isIncluded) && !fits(variant, isExcluded) && !isSkipped(variant.built);
}

export function warnOfUnmatchedIncludes(
  { include = [] }: Selection,
  all: readonly Variant[],
  report: SyncerReport,
): void {
  const objects = all.flatMap(({ resource, built }) => [resource, built]);
  for (const selector of unmatched(include, objects)) {
    report('include-matches-nothing', { selector: JSON.stringify(selector) });
  }
}

/** The settings `include` and `exclude`. A selector may mean an object before or after a kustomization has renamed it. */
import { anyOf, type Matcher, type Selection, unmatched } from '../../krm';
import { isSkipped } from '../../krm/skip';
import type { Appearance } from '../layout/deployment';
import type { SyncerReport } from './messages';

function fits({ resource, built }: Appearance, matches: Matcher): boolean {
  return matches(resource) || matches(built);
}

/** An object that is skipped only by strip-retained-fields still gets its entry, since nothing else ends its fight. */
export function selection({ include = ['*'], exclude = [] }: Selection): (appearance: Appearance) => boolean {
  const isIncluded = anyOf(include);
  const isExcluded = anyOf(exclude);
  return (appearance) => fits(appearance, isIncluded) && !fits(appearance, isExcluded) && !isSkipped(appearance.built);
}

export function warnOfUnmatchedIncludes(
  { include = [] }: Selection,
  all: readonly Appearance[],
  report: SyncerReport,
): void {
  const objects = all.flatMap(({ resource, built }) => [resource, built]);
  for (const selector of unmatched(include, objects)) {
    report('include-matches-nothing', { selector: JSON.stringify(selector) });
  }
}

import type { Resource } from '../../lib/krm';
import { handovers } from '../../lib/kube/retention/handover';
import { isRequired } from '../../lib/kube/retention/required-fields';
import { hazardOf } from '../../lib/kube/retention/retention';
import type { Target } from '../../lib/kube/retention/target';
import { formatPath } from '../../lib/yaml';
import type { Run } from './messages';
import { type Cure, type Cures, describe } from './plan';

function describeLoss(resource: Resource, removals: Cures): string {
  const [loss] = removals.flatMap((removal) => hazardOf(removal)?.loss?.(resource.get(...removal.path)) ?? []);
  return loss === undefined ? '' : `; it held ${loss}`;
}

/** Tells of fields of one owner that are about to go, and of what the next apply would do. */
export function reportRemovals(run: Run, target: Target, removals: Cures): void {
  const { resource, replacingApplier: applier } = target;
  const removed = { resource, field: removals[0].path, fields: describe(removals) };
  const harms = new Set(removals.flatMap((removal) => hazardOf(removal)?.harm ?? []));
  const advice = removals[0].rule?.advice;
  if (advice !== undefined) run.report('removed-with-advice', { ...removed, advice });
  else if (harms.size === 0) run.report('removed', removed);
  else if (applier !== undefined) run.report('applier-replaces', { ...removed, applier });
  else {
    const consequences = { loss: describeLoss(resource, removals), harm: [...harms].join(' and ') };
    for (const handover of handovers(run, resource))
      run.report('hand-over-first', { ...removed, ...consequences, ...handover });
  }
}

/** Only a user's rule can ask for these to go. */
export function reportRequired({ report }: Run, { resource, manifest, root }: Target, removals: readonly Cure[]): void {
  const required = removals.map(({ path }) => path).filter((path) => isRequired(manifest, path.slice(root.length)));
  const [field] = required;
  if (field) report('field-is-required', { resource, field, paths: required.map(formatPath).join(', ') });
}

import type { Resource } from '../../lib/krm';
import { handovers } from '../../lib/kube/retention/handover';
import { hazardOf } from '../../lib/kube/retention/retention';
import type { Target } from '../../lib/kube/retention/target';
import type { Run } from './messages';
import { type Cures, describe } from './plan';

function describeLoss(resource: Resource, removals: Cures): string {
  const [loss] = removals.flatMap((removal) => hazardOf(removal)?.loss?.(resource.get(...removal.path)) ?? []);
  return loss === undefined ? '' : `; it held ${loss}`;
}

/** Tells of fields of one owner that are about to go, and of what the next apply would do. */
export function reportRemovals(run: Run, target: Target, removals: Cures): void {
  const { resource, replacingApplier: applier } = target;
  const removed = { resource, field: removals[0].path, fields: describe(removals) };
  const harms = new Set(removals.flatMap((removal) => hazardOf(removal)?.harm ?? []));
  if (harms.size === 0) run.report('removed', removed);
  else if (applier !== undefined) run.report('applier-replaces', { ...removed, applier });
  else {
    const consequences = { loss: describeLoss(resource, removals), harm: [...harms].join(' and ') };
    for (const handover of handovers(run, resource))
      run.report('hand-over-first', { ...removed, ...consequences, ...handover });
  }
}

/** Carries out a verdict's cures, or with reportOnly asks the user to. */
import { groupBy, type Resource } from '../../lib/krm';
import { handovers } from '../../lib/kube/retention/handover';
import { isRequired } from '../../lib/kube/retention/required-fields';
import { hazardOf } from '../../lib/kube/retention/retention';
import type { Target } from '../../lib/kube/retention/target';
import { formatPath } from '../../lib/yaml';
import type { Run } from './messages';
import { type Cure, type Cures, describeCures } from './plan';
import type { Verdict } from './verdict';

function describeLoss(resource: Resource, removals: Cures): string {
  const [loss] = removals.flatMap((removal) => hazardOf(removal)?.loss?.(resource.get(...removal.path)) ?? []);
  return loss === undefined ? '' : `; it held ${loss}`;
}

/** Tells of fields of one owner that are about to go, and of what the next apply would do. */
function reportRemovals(run: Run, target: Target, removals: Cures): void {
  const { resource, replacingApplier: applier } = target;
  const removed = { resource, field: removals[0].path, fields: describeCures(removals) };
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
function reportRequired({ report }: Run, { resource, manifest, root }: Target, removals: readonly Cure[]): void {
  const required = removals.map(({ path }) => path).filter((path) => isRequired(manifest, path.slice(root.length)));
  const [field] = required;
  if (field) report('field-is-required', { resource, field, paths: required.map(formatPath).join(', ') });
  for (const { path, needed: reason } of removals) {
    if (reason !== undefined && !required.includes(path)) report('field-is-needed', { resource, field: path, reason });
  }
}

function only(action: Cure['action'], { cures }: Verdict): Cure[] {
  return cures.filter((cure) => cure.action === action);
}

function byOwner(removals: readonly Cure[]): Cures[] {
  return [...groupBy(removals, ({ owner, rule }) => `${rule?.name ?? ''} ${owner}`).values()];
}

export function demandCures(run: Run, target: Target, verdict: Verdict): void {
  const { report } = run;
  const { resource } = target;
  const removals = only('remove', verdict);
  reportRequired(run, target, removals);
  for (const group of byOwner(removals)) {
    report('sets-owned-field', { resource, field: group[0].path, fields: describeCures(group) });
  }
  for (const { path, owner } of only('switch', verdict))
    report('switch-is-off', { resource, owner, switch: formatPath(path) });
}

export function applyCures(run: Run, target: Target, verdict: Verdict): void {
  const { resource, root } = target;
  const removals = only('remove', verdict);
  reportRequired(run, target, removals);
  for (const group of byOwner(removals)) reportRemovals(run, target, group);
  resource.remove(...removals.map(({ path }) => path));
  for (const { path, rule } of removals) {
    // An empty list or selector would still claim the field.
    if (rule?.prunes) resource.removeIfEmpty(path.slice(0, -1), { inside: root });
  }
  for (const { path, owner } of only('switch', verdict)) {
    resource.set(path, true);
    run.report('switched-on', { resource, field: path, owner, switch: formatPath(path) });
  }
}

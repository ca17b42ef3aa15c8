/** Ends the fights that a verdict lets the file end, or with reportOnly asks the user to. */
import { groupBy } from '../../lib/krm';
import { hazardOf } from '../../lib/kube/retention/claim';
import { handovers } from '../../lib/kube/retention/handover';
import { isRequired } from '../../lib/kube/retention/required-fields';
import type { Target } from '../../lib/kube/retention/target';
import { formatPath } from '../../lib/yaml';
import { describeFights, type Fight, type Fights } from './fight';
import type { Run } from './messages';

/** Tells of fields of one owner that are about to go, and of what the next apply would do. */
function reportRemovals(run: Run, { resource, template }: Target, removals: Fights): void {
  const removed = { resource, ...describeFights(removals) };
  const harms = removals.flatMap((removal) => hazardOf(removal)?.harm ?? []);
  const advice = removals[0].rule?.advice;
  if (advice !== undefined) run.report('removed-with-advice', { ...removed, advice });
  else if (harms.length === 0) run.report('removed', removed);
  else if (template) run.report('applier-replaces', { ...removed, applier: template.applier });
  else {
    const losses = removals.flatMap((removal) => hazardOf(removal)?.loss?.(resource.get(...removal.path)) ?? []);
    const harm = [...new Set([...losses, ...harms])].join(' ');
    for (const handover of handovers(run, resource)) run.report('hand-over-first', { ...removed, harm, handover });
  }
}

/** Only a user's rule can ask for these to go. */
function reportRequired({ report }: Run, { resource, manifest, root }: Target, removals: readonly Fight[]): void {
  const required = removals.map(({ path }) => path).filter((path) => isRequired(manifest, path.slice(root.length)));
  const [field] = required;
  if (field) report('field-is-required', { resource, field, paths: required.map(formatPath).join(', ') });
  for (const { path, need } of removals) {
    if (need && !required.includes(path)) report('field-is-needed', { resource, field: path, reason: need.reason });
  }
}

function remove({ resource, root }: Target, removals: readonly Fight[]): void {
  resource.remove(...removals.map(({ path }) => path));
  for (const { path, rule } of removals) {
    // An empty list or selector would still claim the field.
    if (rule?.prunes) resource.removeIfEmpty(path.slice(0, -1), { inside: root });
  }
}

export function fix(run: Run, target: Target, fights: readonly Fight[]): void {
  const { report, config } = run;
  const { resource } = target;
  const removals = fights.filter((fight) => fight.fix === 'remove');
  reportRequired(run, target, removals);
  for (const group of groupBy(removals, ({ owner, rule }) => `${rule?.name ?? ''} ${owner}`).values()) {
    if (config.reportOnly) report('sets-owned-field', { resource, ...describeFights(group) });
    else reportRemovals(run, target, group);
  }
  if (!config.reportOnly) remove(target, removals);

  for (const { path, owner } of fights.filter((fight) => fight.fix === 'switch')) {
    const about = { resource, owner, switch: formatPath(path) };
    if (config.reportOnly) report('switch-is-off', about);
    else {
      resource.set(path, true);
      report('switched-on', { ...about, field: path });
    }
  }
}

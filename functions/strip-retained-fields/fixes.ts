/** Ends the fights that a verdict lets the file end, or with reportOnly asks the user to. */
import { groupBy } from '../../lib/krm';
import { hazardOfLosing } from '../../lib/kube/retention/handover';
import { isRequired } from '../../lib/kube/retention/required-fields';
import type { Target } from '../../lib/kube/retention/target';
import { formatPath } from '../../lib/yaml';
import { describeFights, type Fight, type Fights } from './fight';
import type { Hold, Reset } from './hold';
import type { Run } from './messages';

function byOwner(fights: readonly Fight[]): Fights[] {
  return [...groupBy(fights, ({ owner, rule }) => `${rule?.name ?? ''} ${owner}`).values()];
}

/** Undefined if nothing that matters goes with the field. */
function resetBy(removal: Fight, target: Target): Reset | undefined {
  const value = target.resource.nodeAt(...removal.path);
  const hazard = hazardOfLosing(value, removal);
  return hazard && { ...removal, target, harms: [hazard.harm, hazard.loss?.(value) ?? []].flat() };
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

/** With reportOnly. A field that would be held counts like any other. */
export function askForFixes(run: Run, target: Target, fights: readonly Fight[]): void {
  const { resource } = target;
  const removals = fights.filter((fight) => fight.fix === 'remove');
  reportRequired(run, target, removals);
  for (const group of byOwner(removals)) run.report('sets-owned-field', { resource, ...describeFights(group) });
  for (const { path, owner } of fights.filter((fight) => fight.fix === 'switch')) {
    run.report('switch-is-off', { resource, owner, switch: formatPath(path) });
  }
}

/** Returns the fights over the fields that are held. */
export function fix(run: Run, target: Target, fights: readonly Fight[], holds: Hold): Fight[] {
  const { report } = run;
  const { resource } = target;
  const wanted = fights.filter((fight) => fight.fix === 'remove');
  reportRequired(run, target, wanted);
  const harmless: Fight[] = [];
  const held = new Set<Fight>();
  for (const removal of wanted) {
    const reset = resetBy(removal, target);
    if (!reset) harmless.push(removal);
    else if (holds(reset)) held.add(removal);
  }
  for (const group of byOwner(harmless)) {
    const about = { resource, ...describeFights(group) };
    const advice = group[0].rule?.advice;
    if (advice === undefined) report('removed', about);
    else report('removed-with-advice', { ...about, advice });
  }
  remove(
    target,
    wanted.filter((removal) => !held.has(removal)),
  );

  for (const { path, owner } of fights.filter((fight) => fight.fix === 'switch')) {
    resource.set(path, true);
    report('switched-on', { resource, owner, switch: formatPath(path), field: path });
  }
  return [...held];
}

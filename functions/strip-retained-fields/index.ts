import { settings } from '../../generated/strip-retained-fields';
import { count, groupBy, type Resource, some } from '../../lib/krm';
import { defineFunction } from '../../lib/kube/function';
import { Retention } from '../../lib/kube/retention/retention';
import type { Target } from '../../lib/kube/retention/target';
import { formatPath } from '../../lib/yaml';
import { reportDispute, reportWriters } from './disputes';
import { messages, type Run } from './messages';
import { reportStakes } from './notices';
import { type Cure, type Cures, describe } from './plan';
import { reportRemovals, reportRequired } from './removals';
import { reportWhatStays } from './stays';
import { judge, type Verdict } from './verdict';

function only(action: Cure['action'], { cures }: Verdict): Cure[] {
  return cures.filter((cure) => cure.action === action);
}

function byOwner(removals: readonly Cure[]): Cures[] {
  return [...groupBy(removals, ({ owner, rule }) => `${rule?.name ?? ''} ${owner}`).values()];
}

function check(run: Run, target: Target, verdict: Verdict): void {
  const { report } = run;
  const { resource } = target;
  reportRequired(run, target, only('remove', verdict));
  for (const group of byOwner(only('remove', verdict))) {
    report('sets-owned-field', { resource, field: group[0].path, fields: describe(group) });
  }
  for (const { path, owner } of only('switch', verdict))
    report('switch-is-off', { resource, owner, switch: formatPath(path) });
}

function strip(run: Run, target: Target, verdict: Verdict): void {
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

/** A checker removes nothing, so it need not ask the folders that syncers take. */
function judgeEverywhere({ deployments, config }: Run, retention: Retention, resource: Resource): Verdict | undefined {
  const appearances = deployments.of(resource);
  const verdict = judge(retention, resource, appearances);
  const synced = verdict && verdict.cures.length > 0 && !config.reportOnly ? deployments.syncedOf(resource) : [];
  return synced.length === 0 ? verdict : judge(retention, resource, [...appearances, ...synced]);
}

/** Given an overlay without its base, there is nothing to edit in the base, but the overlay's build can be judged. */
function judgeWhatIsBroughtIn(run: Run, retention: Retention): Verdict[] {
  const { deployments, caller, config, isSelected } = run;
  if (!caller.holds) return [];
  const verdicts: Verdict[] = [];
  const outsiders = new Set(deployments.broughtIn(caller.holds));
  for (const [resource, own] of groupBy(outsiders, (each) => each.resource)) {
    const here = isSelected(resource) ? judge(retention, resource, own) : undefined;
    // The other overlays only decide whether a checker asks for the field to go from the base, or for a patch.
    const needsOthers = here && config.reportOnly && here.cures.length + here.disputes.length > 0;
    const verdict = needsOthers ? judge(retention, resource, deployments.builtOf(resource)) : here;
    if (!verdict) continue;
    verdicts.push(verdict);
    if (config.reportOnly) check(run, retention.target(resource), verdict);
    for (const { fights, reason } of verdict.disputes) {
      const [first, ...others] = fights.filter(({ appearance }) => outsiders.has(appearance));
      if (first && config.reportOnly) reportDispute(run, resource, { fights: [first, ...others], reason });
      else if (first) reportWriters(run, [first, ...others]);
    }
  }
  return verdicts;
}

function noteWhatIsOutOfSight({ targets, deployments, report }: Run): void {
  const appearances = targets.flatMap((resource) => deployments.builtOf(resource));
  for (const { name, build } of new Set(appearances.map(({ deployment }) => deployment))) {
    if (!build || build.unseen.length === 0) continue;
    report('out-of-sight', { resource: build.holder, deployment: name, sources: some(build.unseen) });
  }
}

function hasOwnedFieldLeft({ disputes, kept, beaten, atStake }: Verdict): boolean {
  return disputes.length + kept.length + beaten.length + atStake.length > 0;
}

export default defineFunction({
  settings,
  messages,
  onlyChecks: (config) => config.reportOnly,
  run(run) {
    const { items, targets, config, report } = run;
    const retention = new Retention(config, items);
    // One removal may take away the evidence for another, so everything is judged first.
    const verdicts = targets.flatMap((resource) => judgeEverywhere(run, retention, resource) ?? []);
    const broughtIn = judgeWhatIsBroughtIn(run, retention);
    reportStakes(run, retention, [...verdicts, ...broughtIn]);
    noteWhatIsOutOfSight(run);
    for (const miss of retention.pathSlips.all) report('path-near-miss', miss);
    for (const verdict of verdicts) {
      reportWhatStays(run, verdict);
      const target = retention.target(verdict.resource);
      if (config.reportOnly) check(run, target, verdict);
      else strip(run, target, verdict);
    }
    report('stripped', {
      objects: count(targets.length, 'object'),
      contested: verdicts.filter(hasOwnedFieldLeft).length,
    });
  },
});

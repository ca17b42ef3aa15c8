/** Judges every object, and then removes what may go. */
import { count, groupBy, type Resource, some } from '../../lib/krm';
import { Retention } from '../../lib/kube/retention/retention';
import { reportDispute, reportWhatStays, reportWriters } from './disputes';
import { askForFixes, fix } from './fixes';
import type { Hold } from './hold';
import { reportLeftFields } from './left-fields';
import type { Run } from './messages';
import { judge, type Verdict } from './verdict';

/** Before a field goes, the folders that syncers take have a say too. With reportOnly none goes. */
function judgeEverywhere(
  { deployments, settings }: Run,
  retention: Retention,
  resource: Resource,
): Verdict | undefined {
  const variants = deployments.of(resource);
  const verdict = judge(retention, resource, variants);
  const synced = verdict && verdict.fights.length > 0 && !settings.reportOnly ? deployments.syncedOf(resource) : [];
  return synced.length === 0 ? verdict : judge(retention, resource, [...variants, ...synced]);
}

/** Given an overlay without its base, there is nothing to edit in the base, but the overlay's build can be judged. */
function judgeWhatIsBroughtIn(run: Run, retention: Retention): Verdict[] {
  const { deployments, caller, settings, isSelected } = run;
  if (!caller.holds) return [];
  const verdicts: Verdict[] = [];
  const outsiders = new Set(deployments.broughtIn(caller.holds));
  for (const [resource, own] of groupBy(outsiders, (each) => each.resource)) {
    const inOwnBuilds = isSelected(resource) ? judge(retention, resource, own) : undefined;
    // The other overlays only decide whether a checker asks for the field to go from the base, or for a patch.
    const isFoughtOver = inOwnBuilds && inOwnBuilds.fights.length + inOwnBuilds.disputes.length > 0;
    const verdict =
      isFoughtOver && settings.reportOnly ? judge(retention, resource, deployments.builtOf(resource)) : inOwnBuilds;
    if (!inOwnBuilds || !verdict) continue;
    verdicts.push(inOwnBuilds);
    if (settings.reportOnly) askForFixes(run, retention.targetOf(resource), verdict.fights);
    for (const { fights, reason } of verdict.disputes) {
      const inOverlay = fights.filter(({ variant }) => outsiders.has(variant));
      if (settings.reportOnly) reportDispute(run, { fights: inOverlay, reason });
      else reportWriters(run, inOverlay);
    }
  }
  return verdicts;
}

function noteWhatIsOutOfSight({ targets, deployments, report }: Run): void {
  const variants = targets.flatMap((resource) => deployments.builtOf(resource));
  for (const { name, build } of new Set(variants.map(({ deployment }) => deployment))) {
    if (!build || build.unseen.length === 0) continue;
    report('out-of-sight', { resource: build.holder, deployment: name, sources: some(build.unseen) });
  }
}

function hasOwnedFieldLeft({ disputes, kept, beaten, left }: Verdict): boolean {
  return disputes.length + kept.length + beaten.length + left.length > 0;
}

export function strip(run: Run, holds: Hold): void {
  const { items, targets, settings, report } = run;
  const retention = new Retention(settings, items);
  // One removal may take away the evidence for another, so everything is judged first.
  const verdicts = targets.flatMap((resource) => judgeEverywhere(run, retention, resource) ?? []);
  const broughtIn = judgeWhatIsBroughtIn(run, retention);
  const left = [...verdicts, ...broughtIn].flatMap((verdict) => verdict.left);
  reportLeftFields(run, retention, left);
  noteWhatIsOutOfSight(run);
  for (const miss of retention.pathSlips.all) report('path-near-miss', miss);
  let contested = 0;
  for (const verdict of verdicts) {
    reportWhatStays(run, verdict);
    const target = retention.targetOf(verdict.resource);
    if (settings.reportOnly) askForFixes(run, target, verdict.fights);
    const held = settings.reportOnly ? [] : fix(run, target, verdict.fights, holds);
    if (held.length > 0 || hasOwnedFieldLeft(verdict)) contested++;
  }
  report('stripped', { objects: count(targets.length, 'object'), contested });
}

/** Tells of the fights that go on, and of what would end each. */
import { groupBy, some } from '../../lib/krm';
import { PathSet } from '../../lib/kube/retention/path-set';
import type { KustomizationEntry } from '../../lib/kube/reference';
import { patchEntry } from '../../lib/repo/kustomize/suggestion';
import { formatPath, toPointer } from '../../lib/yaml';
import { describeFights, type Fight, isInFile } from './fight';
import type { Run } from './messages';
import { describeDeployments, type Dispute, referencesTo, type Verdict } from './verdict';

/** The entry of a kustomization that gives the field its value in the end, if the file does not. */
function writerOf({ variant, fix, path }: Fight): KustomizationEntry | undefined {
  if (fix !== 'remove') return undefined;
  return referencesTo(path, variant).findLast(({ effect }) => effect === 'sets')?.entry;
}

/** The patch that would end the fight in a build. With a caveat it might also take the field from where it is needed. */
function patchFor({ variant, fix, path: field, caveat }: Fight): string | undefined {
  const patchTarget = variant.deployment.build?.patchTargetOf(variant);
  if (!patchTarget || caveat !== undefined) return undefined;
  const path = toPointer(field);
  return patchEntry(patchTarget, fix === 'remove' ? { op: 'remove', path } : { op: 'add', path, value: true });
}

export function reportWriters({ report, settings }: Run, fights: readonly Fight[]): void {
  for (const [writer, group] of groupBy(fights, writerOf)) {
    if (!writer) continue;
    const [fight] = group;
    report(settings.reportOnly ? 'overlay-sets-owned-field' : 'overlay-sets-field', {
      ...describeFights([fight]),
      resource: writer.holder,
      field: writer.field,
      deployment: describeDeployments(group.map(({ variant }) => variant)),
      object: fight.variant.resource,
    });
  }
}

export function reportDispute(run: Run, { fights, reason }: Dispute): void {
  const { reportOnly } = run.settings;
  reportWriters(run, fights);
  // With reportOnly the build is judged, in which a kustomization's value hides the file's. Otherwise the file's counts
  // too, since it comes through once that kustomization has been corrected.
  const withFilesValue = fights.filter((fight) => isInFile(fight) && (!reportOnly || !writerOf(fight)));
  for (const [patch, group] of groupBy(withFilesValue, patchFor)) {
    const [fight] = group;
    const deployments = describeDeployments(group.map(({ variant }) => variant));
    const details = { resource: fight.variant.resource, ...describeFights([fight]), reason, deployments };
    if (patch === undefined) run.report(reportOnly ? 'owned-field-stays' : 'fight-goes-on', details);
    else run.report(reportOnly ? 'owned-field-needs-patch' : 'fight-needs-patch', { ...details, patch });
  }
}

/** Tells of what stripping leaves unsettled in one object. */
export function reportWhatStays(run: Run, { resource, fights, kept, unclaimed, beaten, disputes }: Verdict): void {
  const { report } = run;
  const removed = new PathSet(fights.map(({ path }) => path));
  for (const { path, reason } of unclaimed) {
    // Only a placeholder goes although its owner will not come.
    const code = removed.covers(path) ? 'placeholder-without-owner' : 'kept-without-owner';
    report(code, { resource, field: path, path: formatPath(path), reason });
  }
  for (const { path, clusters } of beaten) {
    const names = some(clusters.map((cluster) => `"${cluster}"`));
    report('override-beats-switch', { resource, field: path, switch: formatPath(path), clusters: names });
  }
  for (const each of kept) {
    const about = { resource, ...describeFights([each]) };
    if ('reason' in each) report(each.code, { ...about, reason: each.reason });
    else report(each.code, { ...about, cluster: each.cluster });
  }
  for (const dispute of disputes) reportDispute(run, dispute);
}

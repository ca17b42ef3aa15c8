/** What behaves differently under the direct controller. */
import { ANNOTATIONS, LABELS, type Resource, some } from '../../lib/krm';
import { cureForAddedLabel, directSendsAllLabels, refusalAmong } from '../../lib/kube/config-connector/labels';
import { Router } from '../../lib/kube/config-connector/router';
import { type RoutedObject, shortType } from '../../lib/kube/config-connector/routing';
import { Deployments } from '../../lib/repo/layout/deployments';
import { entriesOf } from '../../lib/yaml';
import type { Run } from './messages';
import { refusedSyncerLabels } from './syncer-labels';

const ON_DELETE = 'cnrm.cloud.google.com/on-delete';
const STATE_INTO_SPEC = 'cnrm.cloud.google.com/state-into-spec';
const CONFLICT_PREVENTION = 'cnrm.cloud.google.com/management-conflict-prevention-policy';

export function asksForDrain(resource: Resource): boolean {
  const isJob = ['DataflowJob.dataflow', 'DataflowFlexTemplateJob.dataflow'].includes(shortType(resource));
  return isJob && resource.annotation(ON_DELETE) === 'drain';
}

/** Keys with a prefix do not reach the cloud under the older controllers either. */
function cloudLabelsOf(resource: Resource): string[] {
  return entriesOf(resource.nodeAt(...LABELS))
    .map(([key]) => key)
    .filter((key) => !key.includes('/'));
}

function warnAboutUnsentLabels(resource: Resource, report: Run['report']): void {
  if (!['DataflowJob.dataflow', 'RedisInstance.redis'].includes(shortType(resource))) return;
  const unsent = cloudLabelsOf(resource);
  if (unsent.length > 0) report('labels-not-sent', { resource, field: LABELS, labels: some(unsent) });
}

function warnAboutReplacedLabels(resource: Resource, report: Run['report']): void {
  if (!['SecretManagerSecret.secretmanager', 'SpannerInstance.spanner'].includes(shortType(resource))) return;
  const lost = cloudLabelsOf(resource).filter((key) => !resource.nodeAt('spec', 'labels', key));
  if (lost.length > 0) report('cloud-labels-lost', { resource, field: LABELS, labels: some(lost) });
}

/** For an object that ends up on the direct controller. */
export function warnAboutHazards(object: RoutedObject, report: Run['report']): void {
  const { resource, installation } = object;
  warnAboutReplacedLabels(resource, report);
  warnAboutUnsentLabels(resource, report);
  if (object.isDirectAnyway) return;
  if (asksForDrain(resource)) report('drain-ignored', { resource, field: [...ANNOTATIONS, ON_DELETE] });

  // The annotation cannot change on a live object, so it is never edited.
  const stateIntoSpec = resource.annotation(STATE_INTO_SPEC) ?? installation.context?.text('spec', 'stateIntoSpec');
  if (stateIntoSpec?.toLowerCase() === 'merge') {
    report('state-not-merged', { resource, field: [...ANNOTATIONS, STATE_INTO_SPEC] });
  }
  const conflictPrevention =
    resource.annotation(CONFLICT_PREVENTION) ?? installation.namespace?.annotation(CONFLICT_PREVENTION);
  if (conflictPrevention === 'resource') {
    report('no-conflict-prevention', { resource, field: [...ANNOTATIONS, CONFLICT_PREVENTION] });
  }
}

function refusalThroughSyncer(
  resource: Resource,
  router: Router,
  deployments: Deployments,
): { cure: string } | undefined {
  for (const { variant, syncer, key } of refusedSyncerLabels(resource, deployments)) {
    const object = router.asBuilt(variant);
    if (object.isDirect) return { cure: cureForAddedLabel(object, syncer, key) };
  }
  return undefined;
}

/** For the objects that end up with both the direct controller and a label that fails it, in any deployment. */
export function warnAboutRefusedLabels({ items, layout, targets, settings, report }: Run): void {
  // The run's own deployments were built before its edits.
  const deployments = new Deployments(layout, items);
  const router = new Router({ items, layout, deployments }, settings);
  for (const resource of targets.filter(directSendsAllLabels)) {
    const refusal = refusalAmong(router.everywhere(resource)) ?? refusalThroughSyncer(resource, router, deployments);
    if (refusal) report('labels-refused', { resource, field: LABELS, ...refusal });
  }
}

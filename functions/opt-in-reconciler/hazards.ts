/** What behaves differently under the direct controller. */
import { ANNOTATIONS, LABELS, type Resource, some } from '../../lib/krm';
import { DIRECT, type Routed, shortType } from '../../lib/kube/config-connector/routing';
import { entriesOf, isAbsent } from '../../lib/yaml';
import { DRAIN_IS_LOST, type Report } from './messages';

const ON_DELETE = 'cnrm.cloud.google.com/on-delete';
const STATE_INTO_SPEC = 'cnrm.cloud.google.com/state-into-spec';
const CONFLICT_PREVENTION = 'cnrm.cloud.google.com/management-conflict-prevention-policy';

function asksForDrain(resource: Resource): boolean {
  const isJob = ['DataflowJob.dataflow', 'DataflowFlexTemplateJob.dataflow'].includes(shortType(resource));
  return isJob && resource.annotation(ON_DELETE) === 'drain';
}

/** Why the object is not opted in without `force`, if it is not. */
export function reasonToHold(object: Routed): string | undefined {
  if (asksForDrain(object.resource)) return DRAIN_IS_LOST;
  const { by, controller } = object.unannotatedRoute;
  return by === 'context' && controller !== DIRECT
    ? `its ConfigConnectorContext pins this kind to ${controller}`
    : undefined;
}

function warnAboutLabels(resource: Resource, report: Report): void {
  if (!['SecretManagerSecret.secretmanager', 'SpannerInstance.spanner'].includes(shortType(resource))) return;
  // Keys with a prefix never reach the cloud.
  const lost = entriesOf(resource.get(...LABELS))
    .map(([key]) => key)
    .filter((key) => !key.includes('/') && !resource.get('spec', 'labels', key));
  if (lost.length === 0) return;
  const when = isAbsent(resource.get('spec', 'labels')) ? 'once that is set,' : 'so';
  report('cloud-labels-lost', { resource, field: LABELS, when, labels: some(lost) });
}

/** For an object that ends up on the direct controller. */
export function warnAboutHazards(object: Routed, report: Report): void {
  const { resource, installation } = object;
  warnAboutLabels(resource, report);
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

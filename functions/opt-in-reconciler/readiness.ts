/** Which objects may be opted in. Each that may not gets its warning here. */
import { type Resource, some } from '../../lib/krm';
import { refusedKeysOf } from '../../lib/kube/config-connector/labels';
import { DIRECT, type RoutedObject } from '../../lib/kube/config-connector/routing';
import type { CheckedRouter } from './checked-router';
import { asksForDrain } from './hazards';
import type { LabelSteps } from './label-steps';
import { DRAIN_IS_LOST, type Run } from './messages';
import { asksForAnother, isMisspelt } from './mistakes';
import { refusedSyncerLabels } from './syncer-labels';

function labelReasonToHold(resource: Resource): string | undefined {
  const keys = refusedKeysOf(resource);
  return keys.length > 0
    ? `the direct controller would send ${some(keys)} to Google, which refuses a label key with a dot or a slash`
    : undefined;
}

function syncerReasonToHold({ resource }: RoutedObject, { deployments }: Run): string | undefined {
  const [label] = refusedSyncerLabels(resource, deployments);
  return (
    label && `${label.syncer} adds the label ${label.key}, which the direct controller would send and Google refuses`
  );
}

/** Why an object is not opted in without `force`. */
function reasonToHold(object: RoutedObject): string | undefined {
  if (asksForDrain(object.resource)) return DRAIN_IS_LOST;
  const { by, controller } = object.unannotatedRoute;
  if (by === 'context' && controller !== DIRECT) return `its ConfigConnectorContext pins this kind to ${controller}`;
  return labelReasonToHold(object.resource);
}

/** The annotation is in the file, so it may be written or tidied away only where all deployments agree. */
export function isAgreedOn(
  object: RoutedObject,
  { settings, deployments, report }: Run,
  router: CheckedRouter,
): boolean {
  const { resource } = object;
  const arrivals = deployments.arrivalsOf(resource);
  const arrivesOnlyAsWritten = arrivals.length === 1 && arrivals[0]?.built === resource;
  if (arrivesOnlyAsWritten) return true;

  // Through a patch or another context, the object may fare otherwise than its file suggests.
  const wouldOptIn = (each: RoutedObject): boolean =>
    each.canOptIn && (settings.force || reasonToHold(each) === undefined);
  const dissenter = arrivals.find((each) => wouldOptIn(router.checked(router.asBuilt(each))) !== wouldOptIn(object));
  if (!dissenter) return true;
  if (object.route.by === 'annotation') return false;
  const deployment = dissenter.deployment.name;
  const labelReason = settings.force || !object.canOptIn ? undefined : labelReasonToHold(dissenter.built);
  if (labelReason === undefined) report('deployments-differ', { resource, deployment });
  else report('held-back', { resource, reason: `in ${deployment}, ${labelReason}` });
  return false;
}

function reasonToHoldOverride(object: RoutedObject, { settings }: Run, labelSteps: LabelSteps): string | undefined {
  const kptfile = settings.via === 'context' ? labelSteps.blindTo(object) : undefined;
  return (
    kptfile &&
    `set-managed-by in ${kptfile.file} would not see the override and add a label that Google refuses, which via: annotation avoids`
  );
}

export function isReady(object: RoutedObject, run: Run, labelSteps: LabelSteps): boolean {
  const { settings, report } = run;
  const { resource } = object;
  if (!object.canOptIn) return false;
  if (object.route.by === 'annotation') return true;
  if (asksForAnother(resource) || (isMisspelt(resource) && settings.via === 'annotation')) return false;
  if (settings.force) return true;
  const reason =
    reasonToHold(object) ?? syncerReasonToHold(object, run) ?? reasonToHoldOverride(object, run, labelSteps);
  if (reason !== undefined) report('held-back', { resource, reason });
  return reason === undefined;
}

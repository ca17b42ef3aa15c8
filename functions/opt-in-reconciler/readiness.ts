/** Which objects may be opted in. Each that may not gets its warning here. */
import type { Routed } from '../../lib/kube/config-connector/routing';
import { labelReasonToHold, reasonToHold } from './holds';
import type { LabelSteps } from './label-steps';
import type { Run } from './messages';
import { asksForAnother, isMisspelt } from './mistakes';
import type { Survey } from './survey';

/** The annotation is in the file, so it may be written or tidied away only where all deployments agree. */
export function isAgreedOn(object: Routed, { config, report }: Run, survey: Survey): boolean {
  const { resource } = object;
  const dissenter = survey.dissenter(object);
  if (!dissenter) return true;
  if (object.route.by === 'annotation') return false;
  const deployment = dissenter.deployment.name;
  const labelReason = config.force || !object.canOptIn ? undefined : labelReasonToHold(dissenter.built);
  if (labelReason === undefined) report('deployments-differ', { resource, deployment });
  else report('held-back', { resource, reason: `in ${deployment}, ${labelReason}` });
  return false;
}

function reasonToHoldOverride(object: Routed, { config }: Run, labelSteps: LabelSteps): string | undefined {
  const kptfile = config.via === 'context' ? labelSteps.blindTo(object) : undefined;
  return (
    kptfile &&
    `set-managed-by in ${kptfile.file} would not see the override and add a label that Google refuses, which via: annotation avoids`
  );
}

export function isReady(object: Routed, run: Run, labelSteps: LabelSteps): boolean {
  const { config, report } = run;
  const { resource } = object;
  if (!object.canOptIn) return false;
  if (object.route.by === 'annotation') return true;
  if (asksForAnother(resource) || (isMisspelt(resource) && config.via === 'annotation')) return false;
  if (config.force) return true;
  const reason = reasonToHold(object) ?? reasonToHoldOverride(object, run, labelSteps);
  if (reason !== undefined) report('held-back', { resource, reason });
  return reason === undefined;
}

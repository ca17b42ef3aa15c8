import type { Config } from '../../generated/opt-in-reconciler';
import { answer, error, info, Messages, summary, warning } from '../../lib/krm';
import { messages as shared } from '../../lib/kube/config-connector/messages';
import type { Context } from '../../lib/engine/function';
import { RECONCILER } from '../../lib/kube/keys';

export const DRAIN_IS_LOST =
  'the direct controller ignores cnrm.cloud.google.com/on-delete: drain, and cancels the job instead';

export const messages = new Messages({
  'invalid-release': error('"{release}" is not a release such as 1.151.0; correct it, or set version.'),
  'release-too-old': error(
    'Config Connector {release} is older than {oldest}, the first release with a table of controllers; upgrade it first.',
  ),
  'cluster-mode': error(
    'Config Connector is in cluster mode, where it ignores ConfigConnectorContext overrides; use via: annotation.',
  ),

  'release-too-new': warning(
    'Config Connector {release} is newer than {newest}, whose table is used instead; name newer kinds in directKinds.',
  ),
  'release-assumed': warning(
    'no Config Connector release is named, so the opt-in of {objects} rests on the table for {release}. Set version to the installed release.',
  ),
  'held-back': warning('not opted in: {reason}. Set force to opt it in anyway, or exclude it.'),
  'deployments-differ': warning(
    'left as it is, because {deployment} gives it other fields or another context, which decide otherwise. Opt it in by a patch in the overlays that should move.',
  ),
  'no-direct-controller': warning(
    'include names {type}, which has no direct controller in {release} and is left alone. If yours has one, set version or directKinds.',
  ),
  'stays-direct': warning('stays on the direct controller, because {reason}.'),
  'cloud-labels-lost': warning(
    'the direct controller takes cloud labels from spec.labels and does not merge them: {when} the labels {labels} stop reaching the cloud resource. Copy them to spec.labels.',
  ),
  'labels-not-sent': warning(
    'the direct controller of this kind sends no labels, so {labels} will not reach the cloud resource. Exclude the object if it needs them.',
  ),
  ...shared.table,
  'drain-ignored': warning(`${DRAIN_IS_LOST}; drain it by hand before you delete it.`),
  'state-not-merged': warning(
    'state-into-spec is merge, but the direct controller does not merge cloud state into spec. Check what reads those fields.',
  ),
  'no-conflict-prevention': warning(
    'conflict prevention stops working, since the direct controller takes no lease; make sure that only one namespace manages this cloud resource.',
  ),
  'ignored-reconciler-key': warning(`Config Connector ignores this key, and reads only ${RECONCILER}; {remedy}.`),
  'ignored-reconciler-value': warning(
    'Config Connector ignores "{value}", and acts only on exactly "direct"; {remedy}.',
  ),
  'early-opt-in': warning(
    'no direct controller is known for this kind in {release}, so the annotation would take effect unreviewed on an upgrade. Remove it, or name the kind in directKinds.',
  ),
  'override-moves-others': warning(
    'no override for {kind}: it would also move {bystander}, which is held back or not selected. Use via: annotation for the others.',
  ),
  'no-context': warning(
    '{namespaceHas} no ConfigConnectorContext named {name} that this function may edit, so nothing there is opted in. Add one to the package, or use via: annotation.',
  ),

  tidied: info('removed {key}: "{value}", which did nothing here.'),
  controller: answer(info('controller {controller}, because {reason}.')),
  'opted-in': summary('{objects} opted in, {anyway} already direct, {without} without a direct controller{rest}.'),
});

export type Run = Context<Config, typeof messages.table>;
export type Report = Run['report'];

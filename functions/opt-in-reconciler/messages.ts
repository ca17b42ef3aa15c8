import type { Config } from '../../generated/opt-in-reconciler';
import { answer, error, info, Messages, summary, warning } from '../../lib/krm';
import { messages as shared } from '../../lib/kube/config-connector/messages';
import type { Context } from '../../lib/sdk';
import { RECONCILER } from '../../lib/kube/keys';

export const DRAIN_IS_LOST =
  'the direct controller ignores cnrm.cloud.google.com/on-delete: drain, and cancels the job instead';

export const messages = new Messages({
  'invalid-release': error({
    text: '"{release}" is not a release such as 1.151.0; correct it, or set version.',
    cause: "A ConfigConnectorContext's `spec.version` is no release.",
    cure: 'Correct it, or set `version`.',
  }),
  'release-too-old': error({
    text: 'Config Connector {release} is older than {oldest}, the first release with a table of controllers; upgrade it first.',
    cause: 'The release is older than 1.135.',
    cure: 'Upgrade Config Connector first.',
  }),
  'cluster-mode': error({
    text: 'Config Connector is in cluster mode, where it ignores ConfigConnectorContext overrides; use via: annotation.',
    cause: '`via: context` would write overrides that Config Connector ignores in cluster mode.',
    cure: 'Use `via: annotation`.',
  }),

  'release-too-new': warning({
    text: 'Config Connector {release} is newer than {newest}, whose table is used instead; name newer kinds in directKinds.',
    cause: 'The release may have direct controllers that krm-truce does not know.',
    cure: 'Name those kinds in `directKinds`.',
  }),
  'release-assumed': warning({
    text: 'no Config Connector release is named, so the opt-in rests on the table for {release}. Set version to the installed release.',
    cause: 'No release of Config Connector is named, so 1.155.1 is assumed.',
    cure: 'Set `version`.',
  }),
  'held-back': warning({
    text: 'not opted in: {reason}. Set force to opt it in anyway, or exclude it.',
    cause: 'The object is not opted in, because of a [hazard](../functions/opt-in-reconciler/README.md#hazards).',
    cure: 'Remove the cause, exclude the object, or set `force`.',
  }),
  'deployments-differ': warning({
    text: 'left as it is, because in {deployment} other fields or another context decide otherwise. Opt it in by a patch in each overlay.',
    cause: 'The object would be opted in for one overlay, but not for another.',
    cure: 'Exclude it, and annotate it by a patch in the overlays that should move.',
  }),
  'no-direct-controller': warning({
    text: 'include names {type}, which has no direct controller in {release} and is left alone. If yours has one, set version or directKinds.',
    cause: '`include` names a kind that cannot be opted in.',
    cure: 'Set `version` or `directKinds` if your installation has the controller.',
  }),
  'stays-direct': warning({
    text: 'stays on the direct controller: {reason}.',
    cause: 'After `remove`, something else still selects the direct controller.',
    cure: 'Take away the field or override that the message names.',
  }),
  'cloud-labels-lost': warning({
    text: 'the direct controller takes cloud labels from spec.labels alone, so the labels {labels} stop reaching the cloud. Copy them there.',
    cause: "Wherever `spec.labels` is set, the direct controller takes this kind's cloud labels from it alone.",
    cure: 'Copy them there.',
  }),
  'labels-not-sent': warning({
    text: 'the direct controller of this kind sends no labels, so {labels} will not reach the cloud resource. Exclude the object if it needs them.',
    cause: 'The direct RedisInstance and DataflowJob controllers send no labels.',
    cure: 'If the cloud resource needs them, undo the opt-in with `remove` and exclude the object.',
  }),
  ...shared.table,
  'drain-ignored': warning({
    text: `${DRAIN_IS_LOST}; drain it by hand before you delete it.`,
    cause: 'Deleting the job will cancel it.',
    cure: 'Drain it by hand first.',
  }),
  'state-not-merged': warning({
    text: 'state-into-spec is merge, but the direct controller does not merge cloud state into spec. Check what reads those fields.',
    cause: 'The direct controller does not copy cloud state into `spec`. `state-into-spec` is immutable, so it stays.',
    cure: 'Check what reads those fields.',
  }),
  'no-conflict-prevention': warning({
    text: 'conflict prevention stops working, since the direct controller takes no lease. See that only one namespace manages this resource.',
    cause: 'The direct controller ignores the conflict prevention policy.',
    cure: 'Make sure that only one namespace manages the cloud resource.',
  }),
  'ignored-reconciler-key': warning({
    text: `Config Connector ignores this key, and reads only ${RECONCILER}. {remedy}`,
    cause: 'Config Connector reads only the key that starts with `alpha.`.',
    cure: 'Set `tidy`, or remove the annotation.',
  }),
  'ignored-reconciler-value': warning({
    text: 'Config Connector ignores "{value}", and acts only on exactly "direct". {remedy}',
    cause: 'Config Connector acts only on exactly `direct`.',
    cure: 'Set `tidy`, or remove the annotation.',
  }),
  'early-opt-in': warning({
    text: 'this kind has no direct controller in {release}, so an upgrade would move it unreviewed. Remove the annotation, or set directKinds.',
    cause: 'The annotation does nothing yet, and would move the object on some later upgrade.',
    cure: 'Remove it, or name the kind in `directKinds`.',
  }),
  'override-moves-others': warning({
    text: 'no override for {kind}: it would also move {bystander}, which is held back or not selected. Use via: annotation for the others.',
    cause: 'No override is written, since it would also move an object that is excluded or held back.',
    cure: 'Use `via: annotation`.',
  }),
  'no-context': warning({
    text: 'not opted in, because its namespace has no editable ConfigConnectorContext named {name}. Add one, or use via: annotation.',
    cause: '`via: context` found no ConfigConnectorContext to edit.',
    cure: 'Add one to the package, or use `via: annotation`.',
  }),

  tidied: info('removed {key}: "{value}", which did nothing here.'),
  controller: answer(info('the controller is {controller}: {reason}.')),
  'opted-in': summary(
    '{objects} opted in, {anyway} already direct, {without} without a direct controller, {rest} left out.',
  ),
});

export type Run = Context<Config, typeof messages.table>;

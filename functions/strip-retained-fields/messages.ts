import type { Config } from '../../generated/strip-retained-fields';
import { error, info, Messages, oneCode, summary, warning } from '../../lib/krm';
import type { Context } from '../../lib/sdk';
import { messages as shared } from '../../lib/kube/messages';
import { RESET_RISK } from '../../lib/kube/retention/handover';

// Each of these is a warning, and with reportOnly an error.
const SET_BY_OVERLAY =
  'this sets {paths}, owned by {owner}, on {object} in {deployment}. Take it out, and run "truce hand-over" before you commit.';
const STAYS = 'left {paths} unchanged because {reason}, so in {deployments} the fight goes on with {owner}.';
const NEEDS_PATCH = `${STAYS} Add this patch there, then run "truce hand-over": {patch}`;

const keptAlthoughRecorded = oneCode('kept-although-recorded', 'warning', {
  cause: 'The annotation `krm-truce/controller-owned` names a field that [has to stay](retention.md#your-own-rules).',
  cure: '[Have the syncer ignore it](ignore-rules.md), or under KubeFed add `retain-live-fields`. Then silence this code.',
});

export const messages = new Messages({
  'path-near-miss': shared.table['path-near-miss'],
  'sets-owned-field': error({
    text: 'sets {paths}, owned by {owner}. Remove it, or if the object is running, have "truce hand-over" do that.',
    cause: 'With `reportOnly`, a manifest sets a field that a controller owns.',
    cure: 'Remove the field, or run the function without that setting. If the object is running, [hand the field over](hand-over.md).',
  }),
  'switch-is-off': error({
    text: 'the applier would reset what {owner} owns; set {switch}: true.',
    cause: 'With `reportOnly`, KubeFed would reset an autoscaled count.',
    cure: 'Set `spec.retainReplicas: true`.',
  }),
  'overlay-sets-owned-field': error({
    text: SET_BY_OVERLAY,
    cause: 'With `reportOnly`, a kustomization sets a field that a controller owns.',
    cure: 'Take that patch, replacement or `replicas` entry out, and [hand the field over](hand-over.md) before you commit.',
  }),
  'owned-field-needs-patch': error({
    text: NEEDS_PATCH,
    cause: "With `reportOnly`, a controller owns a base's field in some overlays, but others need it.",
    cure: 'Add the printed entry under `patches` in each named kustomization, and [hand the field over](hand-over.md) before you commit.',
  }),
  'owned-field-stays': error({
    text: STAYS,
    cause:
      'With `reportOnly`, a field stays, because its controller may not own it [everywhere that the file is deployed](layout.md#deployments).',
    cure: "Give each place its own manifest, beside the controller's object and with its namespace; or exclude the object.",
  }),

  'overlay-sets-field': warning({
    text: SET_BY_OVERLAY,
    cause: 'A kustomization sets a field that a controller owns.',
    cure: 'Take that patch, replacement or `replicas` entry out, and [hand the field over](hand-over.md) before you commit.',
  }),
  'fight-needs-patch': warning({
    text: NEEDS_PATCH,
    cause: "A controller owns a base's field in some overlays, but others need it, so it stays.",
    cure: 'Add the printed entry under `patches` in each named kustomization, and [hand the field over](hand-over.md) before you commit.',
  }),
  'fight-goes-on': warning({
    text: STAYS,
    cause:
      'A field stays, because its controller may not own it [everywhere that the file is deployed](layout.md#deployments).',
    cure: "Give each place its own manifest, beside the controller's object and with its namespace; or exclude the object.",
  }),
  'hand-over-first': warning({
    text: '{action} {fields}, owned by {owners}; without the field, {harm}. If the object is running, hand it over with: {command}',
    ...RESET_RISK,
  }),
  'applier-replaces': warning({
    text: 'removed {paths}, owned by {owner}, but {applier} replaces the whole object and so still erases the live value. {cure}',
    cause: 'KubeFed, and Argo CD under `Replace=true`, erase a stripped field on every write.',
    cure: 'For KubeFed, add `retain-live-fields`. For Argo CD, run `truce ignore-rules`.',
  }),
  'kept-for-override': warning({
    text: 'kept {paths}, owned by {owner}. It is needed while the override for cluster "{cluster}" patches it; remove that patch.',
    cause: 'A field stays, because one of your KubeFed overrides patches it.',
    cure: 'Remove that patch.',
  }),
  'kept-for-cluster': warning({
    text: 'kept {paths}, owned by {owner}. The overrides call for that owner in other clusters, but not in cluster "{cluster}"; add the same there.',
    cause: "A KubeFed template's CA stays, because one cluster has no override that asks for injection.",
    cure: 'Add that override.',
  }),
  'kept-although-owned': warning({
    text: 'kept {paths}, owned by {owner}. {reason}',
    cause:
      'A count of 0 stays under KEDA. In a KubeFed template, so does a count outside `spec.replicas`, or a field of a running object.',
    cure: 'Pause KEDA by its annotation or remove the 0; under KubeFed add `retain-live-fields`.',
  }),
  'kept-although-recorded': keptAlthoughRecorded(
    'kept {paths}, owned by {owner}, so use "truce ignore-rules". {reason}',
  ),
  'kept-recorded-in-template': keptAlthoughRecorded(
    'kept {paths}, owned by {owner}, so add retain-live-fields. {reason}',
  ),
  'kept-without-owner': warning({
    text: 'kept {path}. {reason}',
    cause:
      'A `caBundle` stays, because nothing would inject it: the source Secret does not allow that, or KubeFed drops the annotation.',
    cure: 'Annotate the Secret, or move the annotation to an override.',
  }),
  'placeholder-without-owner': warning({
    text: '{path} is a placeholder that may never be filled in. {reason}',
    cause: 'A placeholder `caBundle` was stripped, but nothing will fill it in.',
    cure: 'Annotate the source Secret so that it allows the injection, or move the annotation to a KubeFed override.',
  }),
  'override-beats-switch': warning({
    text: '{switch} has no effect in {clusters}, where an override sets the same field and still wins. Remove that patch.',
    cause: 'A KubeFed override of `/spec/replicas` defeats `retainReplicas`.',
    cure: 'Remove that patch.',
  }),
  'fields-at-stake': warning({
    text: 'left {fields}, owned by {owners} (enable={rule} ends this warning). To end the fight, {cures}.',
    cause: 'A [rule that is not enabled](retention.md#dormant-rules) has found fields that a controller owns.',
    cure: 'Name the rule in `enable`, and use `truce ignore-rules` for the fields that must stay; or silence this code.',
  }),
  'removed-with-advice': warning({
    text: 'removed {paths}, owned by {owner}. {advice}',
    cause: "A removed field also mattered at creation, such as a node pool's size.",
    cure: 'Follow the message.',
  }),
  'field-is-required': warning({
    text: 'the API server refuses this object without {paths}. Keep that, and use "truce ignore-rules" instead.',
    cause: 'Your rule removes a field that the API server requires.',
    cure: 'Put the field back, and give that rule to `truce ignore-rules` instead.',
  }),
  'field-is-needed': warning({
    text: 'the manifest needs this, so keep it and use "truce ignore-rules" instead of your rule. {reason}',
    cause: 'Your rule removes a field that a built-in rule knows the manifest to need.',
    cure: 'Put the field back, and give that rule to `truce ignore-rules` instead.',
  }),

  'fields-left': info('left {fields}, owned by {owners} (rule {rule}). To end the fight, {cures}.'),
  'out-of-sight': info(
    '{deployment} also takes objects from {sources}, which cannot be read here. No field is stripped on their account.',
  ),
  removed: info('removed {paths}, owned by {owner}.'),
  'switched-on': info('set {switch}, so the applier keeps what {owner} owns, unless an override sets it.'),
  stripped: summary(
    'checked {objects}, and found {contested} with an owned field that stays. "truce owners" finds more owners in the cluster.',
  ),
});

export type Run = Context<Config, typeof messages.table>;

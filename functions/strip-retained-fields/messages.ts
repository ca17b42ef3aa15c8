import type { Config } from '../../generated/strip-retained-fields';
import { error, info, Messages, summary, warning } from '../../lib/krm';
import type { Context } from '../../lib/engine/function';
import { messages as shared } from '../../lib/kube/messages';

// Each of these is a warning, and with reportOnly an error.
const SET_BY_OVERLAY = 'this sets {fields}, on {object} in {deployment}. Take it out here.';
const NEEDS_PATCH =
  'kept {fields}, because {reason}. The fight goes on in {deployments} until you add this under patches there: {patch}';
const STAYS = 'kept {fields}, because {reason}. The fight goes on in {deployments}.';

// A warning, or information if there is no news in it.
const AT_STAKE = 'left {fields}, owned by {owners} (rule {rule}). Cure: {cures}';

export const messages = new Messages({
  'path-near-miss': shared.table['path-near-miss'],
  'sets-owned-field': error('sets {fields}; remove it, or run strip-retained-fields.'),
  'switch-is-off': error('the applier would reset what {owner} owns; set {switch}: true.'),
  'overlay-sets-owned-field': error(SET_BY_OVERLAY),
  'owned-field-needs-patch': error(NEEDS_PATCH),
  'owned-field-stays': error(STAYS),

  'overlay-sets-field': warning(SET_BY_OVERLAY),
  'fight-needs-patch': warning(NEEDS_PATCH),
  'fight-goes-on': warning(STAYS),
  'hand-over-first': warning(
    'removed {fields}{loss}. If it was applied before, the next apply {harm} unless you first {action}: {command}',
  ),
  'applier-replaces': warning(
    'removed {fields}. {applier} replaces whole objects, so it still erases the live value; add retain-live-fields.',
  ),
  'kept-for-override': warning(
    'kept {fields}. It is needed while the override for cluster "{cluster}" patches it; remove that patch.',
  ),
  'kept-for-cluster': warning(
    'kept {fields}. The overrides call for that owner in other clusters, but not in cluster "{cluster}"; add the same there.',
  ),
  'kept-although-owned': warning('kept {fields}, because {reason}.'),
  'kept-without-owner': warning('kept {path}, because {reason}.'),
  'placeholder-without-owner': warning('{path} is a placeholder that may never be filled in, because {reason}.'),
  'override-beats-switch': warning(
    '{switch} has no effect in {clusters}, where an override sets the same field and still wins. Remove that patch.',
  ),
  'fields-at-stake': warning(`${AT_STAKE}; end this warning with enable={rule} or silence=fields-at-stake.`),
  'removed-with-advice': warning('removed {fields}. Mind that {advice}.'),
  'field-is-required': warning(
    'the API server refuses this object without {paths}. Keep that in the manifest, and have the syncer ignore it instead with "truce ignore-rules".',
  ),
  'field-is-needed': warning(
    'your rule removes this, but the manifest needs it, since {reason}. Keep it, and have the syncer ignore it instead with "truce ignore-rules".',
  ),

  'fields-left': info(`${AT_STAKE}.`),
  'out-of-sight': info(
    '{deployment} also takes objects from {sources}, which cannot be read here. No field is stripped on their account.',
  ),
  removed: info('removed {fields}.'),
  'switched-on': info('set {switch}, so the applier keeps what {owner} owns, unless an override sets it.'),
  stripped: summary(
    'checked {objects} for the owners that a package shows, and found {contested} with an owned field that stays. "truce owners" finds others in the cluster.',
  ),
});

export type Run = Context<Config, typeof messages.table>;

import type { Config } from '../../generated/strip-retained-fields';
import { type Context, error, info, Messages, summary, warning } from '../../lib/krm';

export const messages = new Messages({
  'sets-owned-field': error('sets {fields}; remove it, or run strip-retained-fields.'),
  'switch-is-off': error('the applier would reset what {owner} owns; set {switch}: true.'),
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
  removed: info('removed {fields}.'),
  'switched-on': info('set {switch}, so the applier keeps what {owner} owns.'),
  stripped: summary('{objectsAre} free of fields to strip.'),
});

export type Run = Context<Config, typeof messages.table>;

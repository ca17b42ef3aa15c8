import type { Config } from '../../generated/set-managed-by';
import { Messages, summary, warning } from '../../lib/krm';
import { messages as configConnector } from '../../lib/kube/config-connector/messages';
import type { Context } from '../../lib/engine/function';
import { LIVE_INVENTORY_MESSAGES } from '../../lib/kube/inventory/inventory';
import { MANAGED_BY } from '../../lib/kube/keys';

export const messages = new Messages({
  'other-manager': warning({
    text: 'already managed by "{current}", which is kept; set overwrite to replace it, or exclude the object.',
    cause: 'The label names another manager. Helm, for one, refuses an object whose label has changed.',
    cure: 'Exclude the object, or set `overwrite`.',
  }),
  'label-left-off': warning({
    text: `not labelled: its direct controller would send ${MANAGED_BY} to Google, which refuses that key. Exclude the object to accept this.`,
    cause: "The label would make the object's direct Config Connector controller fail.",
    cure: 'Exclude the object.',
  }),
  ...configConnector.table,
  ...LIVE_INVENTORY_MESSAGES,
  labelled: summary(`The label ${MANAGED_BY}: {manager} is on {objects}.`),
  unlabelled: summary(`None of {objects} carries ${MANAGED_BY}: {manager}.`),
});

export type Run = Context<Config, typeof messages.table>;

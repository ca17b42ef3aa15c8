import type { Config } from '../../generated/set-managed-by';
import { type Context, info, warning } from '../../lib/sdk';
import { messages as configConnector } from '../../lib/kube/config-connector/messages';
import { LIVE_INVENTORY_MESSAGES } from '../../lib/kube/inventory/inventory';
import { MANAGED_BY } from '../../lib/kube/keys';

export const messages = {
  'other-manager': warning({
    text: 'already managed by "{current}", which is kept; set overwrite to replace it, or exclude the object.',
    cause: 'The label names another manager. Helm, for one, refuses an object whose label has changed.',
    cure: 'Exclude the object, or set `overwrite`.',
  }),
  'label-left-off': warning({
    text: `not labelled: its direct controller would send ${MANAGED_BY} to Google, which refuses that key. Exclude the object.`,
    cause: "The label would make the object's direct Config Connector controller fail.",
    cure: 'Exclude the object.',
  }),
  ...configConnector.table,
  ...LIVE_INVENTORY_MESSAGES,
  labelled: info({ text: `The label ${MANAGED_BY}: {manager} is on {objects}.`, isSummary: true }),
  unlabelled: info({ text: `None of {objects} carries ${MANAGED_BY}: {manager}.`, isSummary: true }),
};

export type Run = Context<Config, typeof messages>;

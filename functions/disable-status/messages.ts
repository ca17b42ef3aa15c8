import { LOCAL_CONFIG, Messages, summary, warning } from '../../lib/krm';
import { LIVE_INVENTORY_MESSAGES } from '../../lib/kube/inventory/inventory';

export const messages = new Messages({
  'deployable-inventory': warning({
    text: `Config Sync refuses a repository with this ResourceGroup in it; annotate it ${LOCAL_CONFIG}: "true".`,
    cause: 'Config Sync refuses to apply a ResourceGroup that has the status annotation.',
    cure: 'Mark it local-config.',
  }),
  'status-was-set': warning({
    text: 'replaced "{previous}" by "disabled". To keep that value, restore it and exclude the object.',
    cause: 'Status updates were explicitly on, and are now off.',
    cure: 'To keep them, restore the value and exclude the object.',
  }),
  ...LIVE_INVENTORY_MESSAGES,
  'status-updates': summary('Status updates are {state} on {inventories} and {syncs}.'),
});

/** What several functions say about the next apply. */
import { Messages, warning } from '../../krm';

export const messages = new Messages({
  'prunes-data': warning({
    text: 'no longer in the package: {members}. The next apply prunes what is not protected, and "truce plan" says whether data goes too.',
    cause:
      'An object that [holds data](../functions/generate-inventory/README.md#members) has left the package. The next apply deletes it, unless `on-remove: keep`, `deletion: detach` or a Namespace still in use protects it.',
    cure: 'Put it back, or the anchor or source that it was propagated from. To keep it outside the package, first apply it with `cli-utils.sigs.k8s.io/on-remove: keep`.',
  }),
});

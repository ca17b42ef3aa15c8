/** What can be wrong with kubectl's output, whichever command reads it. */
import { error, Messages } from '../../lib/krm';

export const messages = new Messages({
  'no-live-objects': error('the input is empty; did kubectl fail?'),
  'not-live-objects': error(
    'the input holds something that is no Kubernetes object; give kubectl "-o yaml" or "-o json".',
  ),
});

/** What can be wrong with another program's output, whichever command reads it. */
import { error, Messages } from '../../lib/krm';

export const messages = new Messages({
  'objects-run-together': error(
    'several objects follow each other with no "---" between them, so only the last would count. Put that line between the outputs, or ask for all of them in one call.',
  ),
});

/** What several functions say about Config Connector objects. */
import { Messages, warning } from '../../krm';

export const messages = new Messages({
  'labels-refused': warning(
    'the direct controller sends these labels to Google, which refuses a key with a dot or a slash. {cure}.',
  ),
});

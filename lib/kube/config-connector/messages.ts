/** What several functions say about Config Connector objects. */
import { Messages, warning } from '../../krm';

export const messages = new Messages({
  'labels-refused': warning({
    text: 'the direct controller sends these labels to Google, which refuses a key with a dot or a slash. {cure}.',
    cause:
      "The object's direct controller sends a label that [Google refuses](../functions/opt-in-reconciler/README.md#labels-that-google-refuses).",
    cure: 'Remove the label or the opt-in. For a propagated copy, remove the opt-in or exclude its source.',
  }),
});

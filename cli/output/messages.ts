/** What there is to say about the output itself. */
import { answer, Messages, warning } from '../../lib/krm';

export const messages = new Messages({
  'patch-withheld': answer(
    warning({
      text: 'left out of the patch, which would show a Secret, a credential or text that git ignores. It would change: {changes}.',
      cause: '`--diff` would have shown [something secret](truce.md#secrets), so the file is only named.',
      cure: 'Run the command without `--diff` to make the change.',
    }),
  ),
});

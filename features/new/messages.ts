/** What can keep `truce new` from making a project. */
import { Messages } from '../../lib/krm';
import { usage } from '../../lib/krm/common-codes';

export const messages = new Messages({
  'invalid-function-name': usage('"{name}" cannot be the name of a function. {rule}'),
});

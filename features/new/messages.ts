/** What can keep `truce new` from making a project. */
import { Messages, usage } from '../../lib/krm';

export const messages = new Messages({
  'invalid-function-name': usage('"{name}" cannot be the name of a function. {rule}'),
});

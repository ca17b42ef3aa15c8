/** What can keep `truce new` from making a project. */
import { error, Messages } from '../../lib/krm';

export const messages = new Messages({
  'invalid-function-name': error({
    text: '"{name}" cannot be the name of a function. {rule}',
    cause: '`truce new` takes one name, which becomes that of a folder, an executable and an image.',
    cure: 'Choose another.',
  }),
});

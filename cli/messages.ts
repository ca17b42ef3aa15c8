/** What can be wrong with any command line. */
import { error, Messages } from '../lib/krm';

export const messages = new Messages({
  'unknown-command': error('there is no command "{name}"; see "truce --help".{suggestion}'),
  'unknown-option': error('unknown option {option}; this command takes {known}.{suggestion}'),
  'option-needs-value': error('{option} needs a value.'),
  'option-takes-no-value': error('{option} takes no value.'),
  'unknown-choice': error('{option} cannot be "{given}"; use {choices}.{suggestion}'),
});

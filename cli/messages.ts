/** What can be wrong with a command line. */
import { error, Messages } from '../lib/krm';

export const messages = new Messages({
  'unknown-command': error('there is no command "{name}"; see "truce --help".{suggestion}'),
  'unknown-option': error('unknown option {option}; this command takes {known}.{suggestion}'),
  'option-needs-value': error('{option} needs a value.'),
  'option-takes-no-value': error('{option} takes no value.'),
  'unknown-choice': error('{option} cannot be "{given}"; use {choices}.{suggestion}'),

  'two-configs': error('give either --fn-config or key=value settings, not both.'),
  'not-key-value': error('"{word}" after -- is not key=value; paths and options go before the --.'),
  'config-without-function': error(
    'with several functions, a config has to have the kind of one of them: {kinds}. Or give NAME.key=value after --.',
  ),
  'setting-without-value': error('"{word}" is not a setting; write it as NAME.key=value.'),
  'setting-without-function': error('"{key}" does not say which function it is for; write it as {example}=VALUE.'),
  'setting-repeated': error('"{key}" is given twice. For a list, give it once, with commas between the values.'),
  'setting-for-other-function': error(
    '"{key}" is for {name}, which is not among the chosen functions: {chosen}.{suggestion}',
  ),
});

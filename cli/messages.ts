/** What can be wrong with a command line. */
import { error, Messages, usage, warning } from '../lib/krm';

export const messages = new Messages({
  'unknown-command': usage('there is no command "{name}"; see "truce --help".{suggestion}'),
  'unknown-option': usage('unknown option {option}; this command takes {known}.{suggestion}'),
  'option-needs-value': usage('{option} needs a value.'),
  'option-takes-no-value': usage('{option} takes no value.'),
  'unknown-choice': usage('{option} cannot be "{given}"; use {choices}.{suggestion}'),

  'two-configs': usage('give either --fn-config or key=value settings, not both.'),
  'not-key-value': usage('"{word}" after -- is not key=value; paths and options go before the --.'),
  'setting-as-path': usage('there is no file "{word}". If it is a setting, put -- before it.'),
  'config-without-function': usage(
    'with several functions, a config has to have the kind of one of them: {kinds}. Or give NAME.key=value after --.',
  ),
  'setting-without-value': usage('"{word}" is not a setting; write it as NAME.key=value.'),
  'setting-without-function': usage('"{key}" does not say which function it is for; write it as {example}=VALUE.'),
  'setting-repeated': error({
    text: '"{key}" is given twice. For a list, give it once, with commas between the values.',
    cause: 'One key is given twice, and the first value would be lost.',
    cure: 'Give it once; a list takes commas.',
  }),
  'setting-for-other-function': usage(
    '"{key}" is for {name}, which is not among the chosen functions: {chosen}.{suggestion}',
  ),

  'completion-usage': usage('completion takes one shell: bash, zsh, fish.{suggestion}'),
  'no-function': usage('eval needs the name of a function; "truce list" shows them all.'),
  'new-usage': usage('new takes one name, as in "truce new min-replicas".'),
  'explain-usage': usage(
    'explain takes the code at the end of a finding, as in "truce explain other-manager".{suggestion}',
  ),
  'two-functions': usage('eval takes one --exec or one --image.'),
  'only-kpt': usage('"{image}" is a part of kpt, and no image.'),
  'no-syncer': usage('ignore-rules needs --for argocd, --for flux, or --into FILE.'),
  'option-needs-into': usage('{option} needs --into FILE; without that, the setting is only printed.'),
  'into-needs-manifests': usage(
    '--into replaces its earlier entries, so it needs all the manifests. Give their PATH, or "-" for a pipe.',
  ),
  'stdin-taken': usage(
    'stdin cannot hold both the manifests and the live objects. Give the live objects with --live FILE.',
  ),
  'owners-usage': usage('this needs live objects, from --live FILE or on stdin: {example}'),
  'no-package': error({
    text: 'there is no Kptfile in or above "{paths}". "truce init" creates one, and "truce eval" needs none.',
    cause: '`truce render` found no Kptfile.',
    cure: 'Run `truce init`, or use `truce eval`.',
  }),
  'snapshot-usage': usage('snapshot needs --cluster, and objects on stdin: {example}'),

  'manifests-without-dash': error({
    text: 'manifests wait on stdin, but no path is given. Use "truce eval NAME -" to edit them, or "." for the current folder.',
    cause: 'Manifests were piped into a command that would have edited the current folder and printed none of them.',
    cure: 'Add `-` to `truce eval`, also [as a post-renderer](start/helm.md#end-a-fight). For the current folder, give `.`.',
  }),
  'stdin-used-up': warning({
    text: 'stdin was read in search of manifests, and its next reader will miss that part. Give "." to leave it alone.',
    cause:
      'A command without a path looked for manifests on stdin, and could not put back the other text that it found.',
    cure: 'Give a path, if only `.`, or add `< /dev/null`.',
  }),
  'option-needs-files': usage('{option} is about files, and does not go with "-".'),
});

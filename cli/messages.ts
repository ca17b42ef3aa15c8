/** What can be wrong with a command line. */
import { error, Messages, warning } from '../lib/krm';

export const messages = new Messages({
  'unknown-command': error({
    text: 'there is no command "{name}"; see "truce --help".{suggestion}',
    cause: '`truce` has no such command.',
    cure: 'See `truce --help`.',
  }),
  'unknown-option': error({
    text: 'unknown option {option}; this command takes {known}.{suggestion}',
    cause: 'The command has no such option.',
    cure: 'See `truce COMMAND --help`.',
  }),
  'option-needs-value': error({
    text: '{option} needs a value.',
    cause: 'An option is last, or another follows it.',
    cure: 'Give its value.',
  }),
  'option-takes-no-value': error({
    text: '{option} takes no value.',
    cause: 'A flag was given as `--flag=value`.',
    cure: 'Give it alone, or leave it out.',
  }),
  'unknown-choice': error({
    text: '{option} cannot be "{given}"; use {choices}.{suggestion}',
    cause: 'An option has a value that it does not take.',
    cure: 'Use one that the message lists.',
  }),

  'two-configs': error({
    text: 'give either --fn-config or key=value settings, not both.',
    cause: 'A command got both a config file and settings.',
    cure: 'Put the settings into the file.',
  }),
  'not-key-value': error({
    text: '"{word}" after -- is not key=value; paths and options go before the --.',
    cause: 'A word after `--` has no `=`.',
    cure: 'Put paths and options before the `--`.',
  }),
  'config-without-function': error({
    text: 'with several functions, a config has to have the kind of one of them: {kinds}. Or give NAME.key=value after --.',
    cause: 'With several functions, it is unclear which one a `--fn-config` is for.',
    cure: "Give the config that function's kind, or write `NAME.key=value` after `--`.",
  }),
  'setting-without-value': error({
    text: '"{word}" is not a setting; write it as NAME.key=value.',
    cause: 'A setting has no `=`.',
    cure: 'Write it as `NAME.key=value`.',
  }),
  'setting-without-function': error({
    text: '"{key}" does not say which function it is for; write it as {example}=VALUE.',
    cause: 'There are several functions, and a setting names none.',
    cure: 'Write it as `NAME.key=value`.',
  }),
  'setting-repeated': error({
    text: '"{key}" is given twice. For a list, give it once, with commas between the values.',
    cause: 'One key is given twice, and the first value would be lost.',
    cure: 'Give it once; a list takes commas.',
  }),
  'setting-for-other-function': error({
    text: '"{key}" is for {name}, which is not among the chosen functions: {chosen}.{suggestion}',
    cause: 'A setting names a function that was not chosen.',
    cure: 'Correct the name, or choose that function too.',
  }),

  'completion-usage': error({
    text: 'completion takes one shell: bash, zsh, fish.{suggestion}',
    cause: '`truce completion` got no shell that it knows.',
    cure: 'Name `bash`, `zsh` or `fish`.',
  }),
  'no-function': error({
    text: 'eval needs the name of a function; "truce list" shows them all.',
    cause: '`truce eval` got no function name.',
    cure: 'See `truce list`.',
  }),
  'new-usage': error({
    text: 'new takes one name, as in "truce new min-replicas".',
    cause: '`truce new` got no name, or several.',
    cure: 'Give one.',
  }),
  'explain-usage': error({
    text: 'explain takes the code at the end of a finding, as in "truce explain other-manager".{suggestion}',
    cause: '`truce explain` got no code that it knows.',
    cure: 'Give one.',
  }),
  'two-functions': error({
    text: 'eval takes one --exec or one --image.',
    cause: '`truce eval` runs one function of somebody else at a time.',
    cure: "Run it twice, or put the steps in a Kptfile's pipeline.",
  }),
  'only-kpt': error({
    text: '"{image}" is a part of kpt, and no image.',
    cause: '`--image` names the function that is built into kpt.',
    cure: 'Use `kpt fn eval`.',
  }),
  'no-syncer': error({
    text: 'ignore-rules needs --for argocd, --for flux, or --into FILE.',
    cause: 'It is unclear whether the entries are for Argo CD or Flux.',
    cure: 'Give `--for` or `--into`.',
  }),
  'option-needs-into': error({
    text: '{option} needs --into FILE; without that, the setting is only printed.',
    cause: 'The option works only with `--into`.',
    cure: 'Add `--into FILE`.',
  }),
  'into-needs-manifests': error({
    text: '--into replaces the entries that it wrote before, so it has to be told where all the manifests are. Give their PATH, or "-" for a pipe.',
    cause: '`--into` was given no manifests.',
    cure: 'Add their paths, or `-` for a pipe.',
  }),
  'stdin-taken': error({
    text: 'stdin cannot hold both the manifests and the live objects. Give the live objects with --live FILE.',
    cause: '`owners` or `hand-over` was given `-` for the manifests, and would read the live objects from stdin too.',
    cure: 'Name a file or a pipe with `--live`.',
  }),
  'owners-usage': error({
    text: 'this needs live objects, from --live FILE or on stdin: {example}',
    cause: 'No live objects were given.',
    cure: "Pipe kubectl's output in, or name a file with `--live`.",
  }),
  'no-package': error({
    text: 'there is no Kptfile in or above {paths}. "truce init" creates one, and "truce eval" needs none.',
    cause: '`truce render` found no Kptfile.',
    cure: 'Run `truce init`, or use `truce eval`.',
  }),
  'snapshot-usage': error({
    text: 'snapshot needs --cluster, and objects on stdin: {example}',
    cause: '`truce snapshot` lacks `--cluster` or its input.',
    cure: "Pipe kubectl's output into it, and name the cluster.",
  }),

  'manifests-without-dash': error({
    text: 'manifests wait on stdin, but no path is given, so nothing was done. Use "truce eval NAME -" to edit them, or give "." to edit the current folder.',
    cause: 'Manifests were piped into a command that would have edited the current folder and printed none of them.',
    cure: 'Add `-` to `truce eval`, also [as a post-renderer](start/helm.md#end-a-fight). For the current folder, give `.`.',
  }),
  'stdin-used-up': warning({
    text: 'stdin was read in search of manifests, and its next reader will miss that part. Give "." to leave it alone.',
    cause:
      'A command without a path looked for manifests on stdin, and could not put back the other text that it found.',
    cure: 'Give a path, if only `.`, or add `< /dev/null`.',
  }),
  'option-needs-files': error({
    text: '{option} is about files, and does not go with "-".',
    cause: '`--require-tracked` or `--staged` was given with `-`.',
    cure: 'Leave it out.',
  }),
});

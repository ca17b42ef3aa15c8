import { error, Messages } from '../../lib/krm';
import { functionHelp } from '../../lib/krm/help';
import { type Command, orCurrentFolder } from '../arguments';
import { batchOptions, CHANGE_FLAGS, CHANGE_USAGE } from '../change-options';
import { disk, resolveGiven } from '../files/disk';
import { readSettings, SETTINGS_MESSAGES } from '../function-settings';
import { runBatch } from '../run/batch';
import { findFunction } from '../run/catalog';
import { describeInputs, distinctInputs, evaluationJobs } from '../run/evaluation';
import { Surroundings } from '../run/surroundings';
import { reportingUntracked } from '../run/tracking';

const messages = new Messages({
  'no-function': error('eval needs the name of a function; "truce list" shows them all.'),
  ...SETTINGS_MESSAGES,
});

export const evaluate: Command = {
  usage: `truce eval NAME [PATH...] [OPTIONS] [-- key=value...]

Runs one function over folders or files (default: .), with or without a Kptfile.
"truce eval NAME --help" shows the function's settings.

${CHANGE_USAGE}
  --fn-config FILE   Take the settings from a ConfigMap or a typed config.`,
  flags: CHANGE_FLAGS,
  values: ['format', 'fn-config'],
  messages: messages.table,
  help: ({ positionals: [name] }) => (name === undefined ? undefined : functionHelp(findFunction(name).settings)),
  run(args) {
    const [name, ...paths] = args.positionals;
    if (name === undefined) throw messages.failure('no-function');
    const evaluation = { fn: findFunction(name), config: readSettings(args) };
    const given = orCurrentFolder(paths).map(resolveGiven);
    const inputs = distinctInputs(given);
    const jobs = evaluationJobs(new Surroundings(disk, given), inputs, evaluation);
    const checkedJobs = args.flags.has('require-tracked') ? reportingUntracked(jobs, evaluation.fn) : jobs;
    return runBatch(checkedJobs, describeInputs(inputs), batchOptions(args));
  },
};

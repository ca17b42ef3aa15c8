import { error, Messages } from '../../lib/krm';
import { functionHelp } from '../../lib/krm/help';
import { orCurrentFolder } from '../arguments';
import type { Command } from '../command';
import { REPORT_OPTIONS } from '../report-options';
import { batchOptions, CHANGE_OPTIONS, REQUIRE_TRACKED_OPTION } from '../change-options';
import { disk, resolveGiven } from '../files/disk';
import { FN_CONFIG_OPTION, readSettings, SETTINGS_MESSAGES } from '../function-settings';
import { runBatch } from '../run/batch';
import { findFunction } from '../run/catalog';
import { describeInputs, distinctInputs, evaluationJobs } from '../run/evaluation';
import { endHidden, visibleAmong } from '../run/hiding';
import { Surroundings } from '../run/surroundings';
import { reportingUntracked } from '../run/tracking';

const messages = new Messages({
  'no-function': error('eval needs the name of a function; "truce list" shows them all.'),
  ...SETTINGS_MESSAGES,
});

export const evaluate: Command = {
  summary: 'Run one function over folders or files.',
  synopses: ['truce eval NAME [PATH...] [OPTIONS] [-- key=value...]'],
  description: `Runs one function over folders or files (default: .), with or without a Kptfile.
"truce eval NAME --help" shows the function's settings.`,
  options: [FN_CONFIG_OPTION, ...CHANGE_OPTIONS, REQUIRE_TRACKED_OPTION, ...REPORT_OPTIONS],
  operands: { first: 'functions' },
  messages: messages.table,
  help: ({ positionals: [name] }) => (name === undefined ? undefined : functionHelp(findFunction(name).settings)),
  run(args) {
    const [name, ...paths] = args.positionals;
    if (name === undefined) throw messages.failure('no-function');
    const evaluation = { fn: findFunction(name), config: readSettings(args) };
    const options = batchOptions(args);
    const { paths: given, note } = visibleAmong(orCurrentFolder(paths).map(resolveGiven), options);
    if (given.length === 0) return endHidden(note, options);
    const inputs = distinctInputs(given);
    const jobs = evaluationJobs(new Surroundings(disk, given), inputs, evaluation);
    const checkedJobs = args.flags.has('require-tracked') ? reportingUntracked(jobs, evaluation.fn) : jobs;
    return runBatch(checkedJobs, describeInputs(inputs), { ...options, searchResults: note });
  },
};

import { messages } from '../messages';
import { functionHelp } from '../../lib/krm/help';
import { type Arguments, orCurrentFolder } from '../arguments';
import type { Command } from '../command';
import { REPORT_OPTIONS } from '../report-options';
import { batchOptions, CHANGE_OPTIONS, REQUIRE_TRACKED_OPTION } from '../change-options';
import type { Exit } from '../exit';
import { disk, resolveGiven } from '../../lib/repo/tree/disk';
import { requireOnlyPipe, STDIN_PATH } from '../../lib/repo/read/printed';
import { FN_CONFIG_OPTION, readSettings } from '../function-settings';
import { runBatch } from '../run/batch';
import { functionsNamed } from '../../features/catalog';
import { type Evaluation, evaluationJobs } from '../../lib/engine/evaluation';
import { runFilter } from '../run/filter';
import { endHidden, visibleAmong } from '../run/hiding';
import { describeInputs, distinctInputs } from '../../lib/repo/packages/inputs';
import { Checkout } from '../../lib/repo/checkout';
import { reportingUntracked } from '../../lib/engine/tracking';

/** `-` may also come before the names, since Helm 4 can only add the user's words after those of the plugin. */
function readWords({ positionals }: Arguments): { names: string; paths: string[] } {
  const namesAt = positionals[0] === STDIN_PATH ? 1 : 0;
  return { names: positionals[namesAt] ?? '', paths: positionals.filter((_, position) => position !== namesAt) };
}

function readEvaluations(args: Arguments): Evaluation[] {
  const functions = functionsNamed(readWords(args).names);
  if (functions.length === 0) throw messages.failure('no-function');
  const configs = readSettings(args, functions);
  return functions.map((fn) => ({ fn, config: configs.get(fn) }));
}

function evaluateFiles(args: Arguments, paths: readonly string[]): Exit | Promise<Exit> {
  const evaluations = readEvaluations(args);
  const options = batchOptions(args);
  const { paths: given, note } = visibleAmong(orCurrentFolder(paths).map(resolveGiven), options);
  if (given.length === 0) return endHidden(note, options);
  const inputs = distinctInputs(given);
  const jobs = evaluationJobs(new Checkout(disk, given), inputs, evaluations);
  const functions = evaluations.map(({ fn }) => fn);
  const checkedJobs = args.flags.has('require-tracked') ? reportingUntracked(jobs, functions) : jobs;
  return runBatch(checkedJobs, describeInputs(inputs), { ...options, searchResults: note });
}

export const evaluate: Command = {
  summary: 'Run functions over folders, files or a stream.',
  synopses: [
    'truce eval NAME [PATH...] [OPTIONS] [-- key=value...]',
    'truce eval NAME,NAME... [PATH...] [OPTIONS] [-- NAME.key=value...]',
    'truce eval NAME[,NAME...] - [OPTIONS] [-- NAME.key=value...]',
  ],
  description: `Runs functions over folders or files (default: .), with or without a Kptfile.
Several run in the order of a pipeline, whatever the order of their names.
With "-", reads YAML on stdin and writes it to stdout, with the findings on stderr.
"truce eval NAME --help" shows the function's settings.`,
  options: [FN_CONFIG_OPTION, ...CHANGE_OPTIONS, REQUIRE_TRACKED_OPTION, ...REPORT_OPTIONS],
  operands: { first: 'functions' },
  help(args) {
    const pages = functionsNamed(readWords(args).names).map(({ settings }) => functionHelp(settings));
    return pages.length > 0 ? pages.join('\n') : undefined;
  },
  run(args) {
    const { paths } = readWords(args);
    if (!paths.includes(STDIN_PATH)) return evaluateFiles(args, paths);
    return runFilter(args, () => {
      requireOnlyPipe(paths);
      return readEvaluations(args);
    });
  },
};

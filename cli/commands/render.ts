import { count } from '../../lib/krm';
import { messages } from '../messages';
import { orCurrentFolder, pathsIn } from '../arguments';
import type { Command } from '../command';
import { REPORT_OPTIONS } from '../report-options';
import { batchOptions, CHANGE_OPTIONS, REQUIRE_TRACKED_OPTION } from '../change-options';
import { rootPackages } from '../../lib/repo/packages/discover';
import { disk, resolveGiven } from '../../lib/repo/tree/disk';
import { differenceFromPush, touchedFiles } from '../../lib/repo/git/touched';
import { showProgress } from '../output/terminal';
import { runBatch } from '../run/batch';
import { searchNote } from '../run/hiding';
import { renderJob } from '../../lib/engine/renderer';
import { Checkout } from '../../lib/repo/checkout';
import { reportingUntracked } from '../../lib/engine/tracking';

export const render: Command = {
  summary: 'Run the pipelines of kpt packages.',
  synopses: ['truce render [PATH...] [OPTIONS]'],
  description: `Runs the Kptfile pipelines of the package that holds each path, or else of all packages in it (default: .).
Steps that are not krm-truce functions are skipped.`,
  options: [
    ...CHANGE_OPTIONS,
    REQUIRE_TRACKED_OPTION,
    {
      name: 'staged',
      help: "Take the packages that git's index touches, besides any paths. Implies --require-tracked.",
    },
    {
      name: 'since',
      value: 'REF',
      help: 'Take the packages that have changed since the branch left REF, besides any paths.',
    },
    { name: 'strict', help: 'Fail on a step that would be skipped.' },
    ...REPORT_OPTIONS,
  ],
  run(args) {
    const staged = args.flags.has('staged');
    const touched = touchedFiles({ staged, since: args.values.get('since') });
    const paths = touched ? pathsIn(args) : orCurrentFolder(pathsIn(args));
    const given = paths.map(resolveGiven);
    const options = batchOptions(args);
    const { roots, passedOver, hidden } = rootPackages(disk, given, touched);
    const notes = [...passedOver, ...searchNote(hidden, roots, options)];
    const foundNothing = roots.length === 0 && notes.length === 0;
    if (foundNothing && !touched) throw messages.failure('no-package', { paths: paths.join(', ') });
    const checkout = new Checkout(disk, given);
    const jobs = roots.map((root) =>
      renderJob(checkout, root, { strict: args.flags.has('strict'), onStep: showProgress }),
    );
    const checkedJobs = staged || args.flags.has('require-tracked') ? reportingUntracked(jobs) : jobs;
    const searchResults = [...notes, ...(staged && touched ? differenceFromPush(roots, touched) : [])];
    return runBatch(checkedJobs, count(roots.length, 'package'), { ...options, searchResults });
  },
};

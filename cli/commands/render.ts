import { CATALOG } from '../../features/catalog';
import { renderJob, reportingUntracked } from '../../lib/engine';
import { count } from '../../lib/krm';
import {
  affectedFiles,
  Checkout,
  differenceFromPush,
  findNamedPackages,
  resolveGiven,
  touchedFiles,
  View,
} from '../../lib/repo';
import { orCurrentFolder, pathsIn } from '../arguments';
import { JobBatch } from '../batch';
import { CHANGE_OPTIONS, changeOptions, REQUIRE_TRACKED_OPTION } from '../change-options';
import type { Command } from '../command';
import { messages } from '../messages';
import { showProgress } from '../output/terminal';
import { REPORT_OPTIONS } from '../report-options';
import { refusePipedManifests } from '../unasked-stdin';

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
      help: "Read git's index, and take the packages that it touches besides any paths. Implies --require-tracked.",
    },
    {
      name: 'since',
      value: 'REF',
      help: 'Take the packages that have changed since the branch left REF, besides any paths.',
    },
    { name: 'strict', help: 'Fail on a step that would be skipped.' },
    ...REPORT_OPTIONS,
  ],
  async run(args) {
    const staged = args.flags.has('staged');
    const changed = touchedFiles({ staged, since: args.values.get('since') });
    const paths = changed ? pathsIn(args) : orCurrentFolder(pathsIn(args));
    const given = paths.map(resolveGiven);
    const options = changeOptions(args);
    // Hooks and scripts run this, so it never waits. With --quiet, Helm 3 would get a release with no objects.
    const effort = { waits: false, mayUseUp: options.quiet };
    const ofStdin = pathsIn(args).length === 0 ? refusePipedManifests(effort) : [];
    const checkout = new Checkout(new View({ staged }), given);
    const touched = changed && affectedFiles(checkout, changed);
    const { roots, notes } = findNamedPackages(checkout.tree, given, { ...options, touched });
    const foundNothing = roots.length === 0 && notes.length === 0;
    if (foundNothing && !touched) throw messages.failure('no-package', { paths: paths.join(', ') });
    const jobs = roots.map((root) =>
      renderJob(checkout, root, { catalog: CATALOG, strict: args.flags.has('strict'), onStep: showProgress }),
    );
    const batch = new JobBatch(options, [
      ...ofStdin,
      ...notes,
      ...(staged && touched ? differenceFromPush(roots, touched) : []),
    ]);
    await batch.run(staged || args.flags.has('require-tracked') ? reportingUntracked(jobs) : jobs);
    return batch.finish(count(roots.length, 'package'));
  },
};

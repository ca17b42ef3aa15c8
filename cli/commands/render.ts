import { CATALOG } from '../../features/catalog';
import { allowsAny, refusingCopies, renderJob, reportingUntracked } from '../../lib/engine';
import { count, memoized } from '../../lib/krm';
import {
  addedTest,
  affectedFiles,
  Checkout,
  differenceFromPush,
  findNamedPackages,
  repositoryRoot,
  resolveGiven,
  touchedFiles,
  treeBeforeChange,
  View,
} from '../../lib/repo';
import { orCurrentFolder, pathsIn } from '../arguments';
import { JobBatch } from '../batch';
import { CHANGE_OPTIONS, changeOptions, REQUIRE_TRACKED_OPTION } from '../change-options';
import type { Command } from '../command';
import { CONSENT_OPTIONS, consentIn } from '../consent';
import { messages } from '../messages';
import { showProgress } from '../output/terminal';
import { REPORT_OPTIONS } from '../report-options';
import { refusePipedManifests } from '../unasked-stdin';

export const render: Command = {
  summary: 'Run the pipelines of kpt packages.',
  synopses: ['truce render [PATH...] [OPTIONS]'],
  description: `Runs the Kptfile pipelines of the package that holds each path, or else of all packages in it (default: .).
Other people's functions, but for apply-setters, are skipped unless you allow them.`,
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
    ...CONSENT_OPTIONS,
    { name: 'strict', help: 'Fail on a step that would be skipped.' },
    ...REPORT_OPTIONS,
  ],
  async run(args) {
    const staged = args.flags.has('staged');
    const change = { staged, since: args.values.get('since') };
    const changed = touchedFiles(change);
    const paths = changed ? pathsIn(args) : orCurrentFolder(pathsIn(args));
    const given = paths.map(resolveGiven);
    const options = changeOptions(args);
    // Hooks and scripts run this, so it never waits. With --quiet, Helm 3 would get a release with no objects.
    const effort = { waits: false, mayUseUp: options.quiet };
    const ofStdin = pathsIn(args).length === 0 ? refusePipedManifests(effort) : [];
    const view = new View({ staged });
    const checkout = new Checkout(view, given);
    const touched = changed && affectedFiles(checkout, changed);
    const { roots, notes } = findNamedPackages(checkout.tree, given, { ...options, touched });
    const foundNothing = roots.length === 0 && notes.length === 0;
    if (foundNothing && !touched) throw messages.failure('no-package', { paths: paths.join('", "') });
    const consent = consentIn(args);
    const sideBySide = allowsAny(consent);
    const shared = { catalog: CATALOG, consent, sideBySide, strict: args.flags.has('strict'), onStep: showProgress };
    const treeBefore = memoized((top: string | undefined) =>
      top === undefined ? undefined : treeBeforeChange(view, top, change),
    );
    const renders = roots.map((root) => {
      const beforeChange = options.failsOnChange ? () => treeBefore(repositoryRoot(view, root)) : undefined;
      return renderJob(checkout, root, { ...shared, beforeChange });
    });
    const jobs = refusingCopies(renders, addedTest(changed));
    const batch = new JobBatch({ ...options, sideBySide }, [
      ...ofStdin,
      ...notes,
      ...(staged && touched ? differenceFromPush(roots, touched) : []),
    ]);
    await batch.run(staged || args.flags.has('require-tracked') ? reportingUntracked(jobs) : jobs);
    return batch.finish(count(roots.length, 'package'));
  },
};

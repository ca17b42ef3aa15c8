import { Audit, conflictsAmong } from '../../features/audit/audit';
import { Baseline } from '../../features/audit/baseline';
import { messages } from '../../features/audit/messages';
import { workOut } from '../../lib/engine';
import { count } from '../../lib/krm';
import { CLUSTER } from '../../lib/kube/keys';
import { Checkout, findNamedPackages, notAsPushed, resolveGiven, revisionOfHook, View } from '../../lib/repo';
import { orCurrentFolder, pathsIn } from '../arguments';
import type { Command } from '../command';
import { Exit } from '../exit';
import { CommandReport } from '../output/report';
import { showFolderProgress } from '../output/terminal';
import { REPORT_OPTIONS, reportOptions } from '../report-options';

export const audit: Command = {
  summary: 'Find packages that claim the same inventory or object.',
  synopses: ['truce audit [PATH...] [OPTIONS]'],
  description: `Looks across root packages (default: all below .) for a shared inventory name or id, and for objects in two packages.
Packages whose Kptfiles name no common cluster in ${CLUSTER} do not conflict.
A template that is never applied says "none" there. Exits 1 on findings.`,
  options: [
    { name: 'staged', help: "Read git's index, and report only what the commit or push brings." },
    ...REPORT_OPTIONS,
  ],
  async run(args) {
    const paths = orCurrentFolder(pathsIn(args));
    const given = paths.map(resolveGiven);
    const options = reportOptions(args);
    const view = new View({ staged: args.flags.has('staged') });
    const { roots, notes } = findNamedPackages(view, given, options);
    const report = new CommandReport(options);
    report.add(notes);
    if (roots.length === 0) report.add([messages.result('nothing-to-audit', { paths: paths.join(', ') })]);

    const revision = revisionOfHook(view);
    const baseline = revision && new Baseline(revision, given, roots);
    if (view.isStaged) report.add(notAsPushed(view));

    const checkout = new Checkout(view, given);
    const seen = new Audit();
    let unread = 0;
    let exit = Exit.Success;
    for (const [position, root] of roots.entries()) {
      showFolderProgress(root, position, roots.length);
      const { results, failure } = await workOut(seen.job(checkout, root));
      if (failure) unread++;
      if (baseline && !baseline.isTouched(root)) continue;
      report.add(results);
      if (failure) exit = Exit.Error;
    }
    const conflicts = conflictsAmong(baseline ? await baseline.newAmong(seen.overlaps) : seen.overlaps);
    report.add(conflicts);
    const closingLine = (counts: readonly string[]): string => {
      const found = [count(conflicts.length, baseline ? 'new conflict' : 'conflict'), ...counts].join(', ');
      return `${count(roots.length, 'package')}: ${found}${unread > 0 ? `; ${unread} could not be read` : ''}.`;
    };
    // Each error is a conflict or keeps a package from being read, and is counted as that.
    return report.finish(exit, closingLine, { withErrors: false });
  },
};

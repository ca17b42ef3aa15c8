import { Audit } from '../../features/audit/audit';
import { messages } from '../../features/audit/messages';
import { workOut } from '../../lib/engine';
import { count } from '../../lib/krm';
import { CLUSTER } from '../../lib/kube/keys';
import { Checkout, findNamedPackages, resolveGiven, View } from '../../lib/repo';
import { orCurrentFolder, pathsIn } from '../arguments';
import { STAGED_OPTION } from '../change-options';
import type { Command } from '../command';
import { Exit } from '../exit';
import { CommandReport } from '../output/report';
import { showFolderProgress } from '../output/terminal';
import { REPORT_OPTIONS, reportOptions } from '../report-options';

export const audit: Command = {
  summary: 'Find packages that claim the same inventory or object.',
  synopses: ['truce audit [PATH...] [OPTIONS]'],
  description: `Looks across root packages (default: all below .) for a shared inventory name or id, and for objects in two packages.
Packages whose Kptfiles name no common cluster in ${CLUSTER} do not conflict. Exits 1 on findings.`,
  options: [STAGED_OPTION, ...REPORT_OPTIONS],
  async run(args) {
    const paths = orCurrentFolder(pathsIn(args));
    const given = paths.map(resolveGiven);
    const options = reportOptions(args);
    const view = new View({ staged: args.flags.has('staged') });
    const { roots, notes } = findNamedPackages(view, given, options);
    const report = new CommandReport(options);
    report.add(notes);
    if (roots.length === 0) report.add([messages.result('nothing-to-audit', { paths: paths.join(', ') })]);

    const checkout = new Checkout(view, given);
    const seen = new Audit();
    let unread = 0;
    for (const [position, root] of roots.entries()) {
      showFolderProgress(root, position, roots.length);
      const { results, failure } = await workOut(seen.job(checkout, root));
      report.add(results);
      if (failure) unread++;
    }
    const closingLine = (counts: readonly string[]): string => {
      const found = [count(seen.conflicts, 'conflict'), ...counts].join(', ');
      return `${count(roots.length, 'package')}: ${found}${unread > 0 ? `; ${unread} could not be read` : ''}.`;
    };
    // Each error is a conflict or keeps a package from being read, and is counted as that.
    return report.finish(unread > 0 ? Exit.Error : Exit.Success, closingLine, { withErrors: false });
  },
};

import { count } from '../../lib/krm';
import { CLUSTER } from '../../lib/kube/keys';
import { orCurrentFolder, pathsIn } from '../arguments';
import type { Command } from '../command';
import { REPORT_OPTIONS, reportOptions } from '../report-options';
import { Exit } from '../exit';
import { rootPackages } from '../../lib/repo/packages/discover';
import { disk, resolveGiven } from '../../lib/repo/tree/disk';
import { Report } from '../output/report';
import { showFolderProgress } from '../output/terminal';
import { Audit } from '../../features/audit/audit';
import { messages } from '../../features/audit/messages';
import { searchNote } from '../run/hiding';
import { Checkout } from '../../lib/repo/checkout';

function exitFor({ unreadPackages, conflicts }: Audit): Exit {
  if (unreadPackages > 0) return Exit.Error;
  return conflicts > 0 ? Exit.Findings : Exit.Success;
}

/** As in "3 packages: 1 conflict, 2 warnings; 1 could not be read." */
function closingLine(packages: number, { conflicts, unreadPackages }: Audit, counts: readonly string[]): string {
  const unread = unreadPackages > 0 ? `; ${unreadPackages} could not be read` : '';
  return `${count(packages, 'package')}: ${[count(conflicts, 'conflict'), ...counts].join(', ')}${unread}.`;
}

export const audit: Command = {
  summary: 'Find packages that claim the same inventory or object.',
  synopses: ['truce audit [PATH...] [OPTIONS]'],
  description: `Looks across root packages (default: all below .) for a shared inventory name or id, and for objects in two packages.
Packages whose Kptfiles name no common cluster in ${CLUSTER} do not conflict. Exits 1 on findings.`,
  options: REPORT_OPTIONS,
  run(args) {
    const paths = orCurrentFolder(pathsIn(args));
    const given = paths.map(resolveGiven);
    const options = reportOptions(args);
    const { roots, passedOver, hidden } = rootPackages(disk, given);
    const notes = [...passedOver, ...searchNote(hidden, roots, options)];
    if (roots.length === 0) notes.push(messages.result('nothing-to-audit', { paths: paths.join(', ') }));
    const report = new Report(options);
    report.addResults(notes);
    const seen = new Audit(new Checkout(disk, given));
    for (const [position, root] of roots.entries()) {
      showFolderProgress(root, position, roots.length);
      report.add(seen.add(root));
    }
    // Each error is a conflict or keeps a package from being read, and is counted as that.
    return report.finish(exitFor(seen), (counts) => closingLine(roots.length, seen, counts), { withErrors: false });
  },
};

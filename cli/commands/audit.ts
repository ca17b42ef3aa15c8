import { count } from '../../lib/krm';
import { CLUSTER } from '../../lib/kube/keys';
import { orCurrentFolder, pathsIn } from '../arguments';
import type { Command } from '../command';
import { REPORT_OPTIONS, reportOptions } from '../report-options';
import { Exit } from '../exit';
import { rootPackages } from '../files/discover';
import { disk, resolveGiven } from '../files/disk';
import { shortPath } from '../files/paths';
import { toFinding } from '../output/finding';
import { Report } from '../output/report';
import { showProgress } from '../output/terminal';
import { Audit, messages } from '../run/audit';
import { Surroundings } from '../run/surroundings';

function exitFor({ unreadPackages, conflicts }: Audit): Exit {
  if (unreadPackages > 0) return Exit.Error;
  return conflicts > 0 ? Exit.Findings : Exit.Success;
}

export const audit: Command = {
  summary: 'Find packages that claim the same inventory or object.',
  synopses: ['truce audit [PATH...] [OPTIONS]'],
  description: `Looks across root packages (default: all below .) for a shared inventory name or id, and for objects in two packages.
Packages whose Kptfiles name no common cluster in ${CLUSTER} do not conflict. Exits 1 on findings.`,
  options: REPORT_OPTIONS,
  messages: messages.table,
  run(args) {
    const given = orCurrentFolder(pathsIn(args)).map(resolveGiven);
    const { roots, passedOver } = rootPackages(disk, given);
    const report = new Report(reportOptions(args));
    report.add(passedOver.map((result) => toFinding(result)));
    const seen = new Audit(new Surroundings(disk, given));
    for (const [position, root] of roots.entries()) {
      showProgress(`[${position + 1}/${roots.length}] ${shortPath(root)}`);
      report.add(seen.add(root));
    }
    const unread = seen.unreadPackages > 0 ? `; ${seen.unreadPackages} could not be read` : '';
    const subject = `${count(roots.length, 'package')}: ${count(seen.conflicts, 'conflict')}`;
    return report.finish(exitFor(seen), (counts) => `${[subject, ...counts].join(', ')}${unread}.`);
  },
};

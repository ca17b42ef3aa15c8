import { count } from '../../lib/krm';
import { CLUSTER } from '../../lib/kube/keys';
import { type Command, orCurrentFolder, pathsIn } from '../arguments';
import { Exit } from '../exit';
import { rootPackages } from '../files/discover';
import { disk, resolveGiven } from '../files/disk';
import { shortPath } from '../files/paths';
import { toFinding } from '../output/finding';
import { createReporter } from '../output/reporter';
import { showProgress } from '../output/terminal';
import { Audit, messages } from '../run/audit';
import { Surroundings } from '../run/surroundings';

function exitFor({ unreadPackages, conflicts }: Audit): Exit {
  if (unreadPackages > 0) return Exit.Error;
  return conflicts > 0 ? Exit.Findings : Exit.Success;
}

export const audit: Command = {
  usage: `truce audit [PATH...] [--format text|json|github]

Looks across root packages (default: all below .) for a shared inventory name or id, and for objects in two packages.
Packages whose Kptfiles name no common cluster in ${CLUSTER} do not conflict. Exits 1 on findings.`,
  values: ['format'],
  messages: messages.table,
  run(args) {
    const given = orCurrentFolder(pathsIn(args)).map(resolveGiven);
    const { roots, passedOver } = rootPackages(disk, given);
    const reporter = createReporter(args.format);
    reporter.add(passedOver.map((result) => toFinding(result)));
    const seen = new Audit(new Surroundings(disk, given));
    for (const [position, root] of roots.entries()) {
      showProgress(`[${position + 1}/${roots.length}] ${shortPath(root)}`);
      reporter.add(seen.add(root));
    }
    const unread = seen.unreadPackages > 0 ? `; ${seen.unreadPackages} could not be read` : '';
    reporter.finish(`${count(roots.length, 'package')}: ${count(seen.conflicts, 'conflict')}${unread}.`, exitFor(seen));
    return exitFor(seen);
  },
};

/** Tells of what stripping leaves unsettled in one object. */
import { some } from '../../lib/krm';
import { PathSet } from '../../lib/kube/retention/path-set';
import { formatPath } from '../../lib/yaml';
import { reportDispute } from './disputes';
import type { Run } from './messages';
import { describeCures } from './plan';
import type { Verdict } from './verdict';

export function reportWhatStays(run: Run, { resource, cures, kept, unclaimed, beaten, disputes }: Verdict): void {
  const { report } = run;
  const cured = new PathSet(cures.map(({ path }) => path));
  for (const { path, reason } of unclaimed) {
    // Only a placeholder goes although its owner will not come.
    const code = cured.covers(path) ? 'placeholder-without-owner' : 'kept-without-owner';
    report(code, { resource, field: path, path: formatPath(path), reason });
  }
  for (const { path, clusters } of beaten) {
    const names = some(clusters.map((cluster) => `"${cluster}"`));
    report('override-beats-switch', { resource, field: path, switch: formatPath(path), clusters: names });
  }
  for (const each of kept) {
    const about = { resource, field: each.cure.path, fields: describeCures([each.cure]) };
    if (each.code === 'kept-although-owned') report(each.code, { ...about, reason: each.reason });
    else report(each.code, { ...about, cluster: each.cluster });
  }
  for (const dispute of disputes) reportDispute(run, resource, dispute);
}

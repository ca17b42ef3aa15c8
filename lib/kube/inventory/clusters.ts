/** The clusters that a package says it goes to. Two packages conflict only where they may meet. */
import { type Resource, splitList } from '../../krm';
import { CLUSTER } from '../keys';

/** None for a package that does not say, and so may go to any. */
export function clustersOf(kptfile: Resource | undefined): string[] {
  return splitList(kptfile?.annotation(CLUSTER) ?? '');
}

export function mayShareCluster(a: readonly string[], b: readonly string[]): boolean {
  return a.length === 0 || b.length === 0 || a.some((cluster) => b.includes(cluster));
}

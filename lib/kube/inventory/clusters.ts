/** The clusters that a package says it goes to. Two packages conflict only where they may meet. */
import { type Resource, splitList } from '../../krm';
import { CLUSTER } from '../keys';

/** In place of the clusters' names, for a template that is never applied. */
const NO_CLUSTER = 'none';

export function isTemplate(clusters: readonly string[]): boolean {
  return clusters.length === 1 && clusters[0] === NO_CLUSTER;
}

/** Empty for a package that does not say, and so may go to any. */
export function clustersOf(kptfile: Resource | undefined): string[] {
  const clusters = splitList(kptfile?.annotation(CLUSTER) ?? '');
  // `kpt pkg get` copies the annotation, and the copy of a template is there to be applied.
  return isTemplate(clusters) && kptfile?.nodeAt('upstream') ? [] : clusters;
}

export function mayShareCluster(a: readonly string[], b: readonly string[]): boolean {
  if (isTemplate(a) || isTemplate(b)) return false;
  return a.length === 0 || b.length === 0 || a.some((cluster) => b.includes(cluster));
}

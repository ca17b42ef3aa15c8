import { byText, groupBy, type Resource, suggestion } from '../../lib/krm';
import { isSnapshot, Snapshot } from '../../lib/kube/snapshot';
import { messages } from './messages';

/** An object as one cluster has it. */
export interface Sighting {
  readonly cluster: string;
  readonly live: Resource;
}

function refuseTwoOfOneCluster(snapshots: readonly Snapshot[]): void {
  for (const [cluster, [first, second]] of groupBy(snapshots, (snapshot) => snapshot.cluster)) {
    if (!second) continue;
    const { resource } = second;
    throw messages.failure('two-snapshots', { resource, cluster, first: first.resource.file, second: resource.file });
  }
}

/** The package's snapshots: that of `cluster` if one is named, else all. */
export class Snapshots {
  readonly clusters: readonly string[];
  private readonly chosen: readonly Snapshot[];

  constructor(items: readonly Resource[], cluster: string | undefined) {
    const all = items.filter(isSnapshot).map((item) => new Snapshot(item));
    all.sort((a, b) => byText(a.cluster, b.cluster));
    refuseTwoOfOneCluster(all);
    const known = all.map((snapshot) => snapshot.cluster);
    if (cluster !== undefined && !known.includes(cluster)) {
      const details = { cluster, known: known.join(', ') || 'none', suggestion: suggestion(cluster, known) };
      throw messages.failure('unknown-cluster', details);
    }
    this.clusters = cluster === undefined ? known : [cluster];
    this.chosen = all.filter((snapshot) => this.clusters.includes(snapshot.cluster));
  }

  sightingsOf(object: Resource): Sighting[] {
    return this.chosen.flatMap((snapshot) => {
      const live = snapshot.find(object);
      return live ? { cluster: snapshot.cluster, live } : [];
    });
  }
}

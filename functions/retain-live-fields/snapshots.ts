import { byText, groupBy, type Resource, suggestion } from '../../lib/krm';
import { isSnapshot, Snapshot } from '../../lib/kube/snapshot';
import { messages, type Run } from './messages';

function refuseTwoOfOneCluster(snapshots: readonly Snapshot[]): void {
  for (const [cluster, [first, second]] of groupBy(snapshots, (snapshot) => snapshot.cluster)) {
    if (!second) continue;
    const { resource } = second;
    throw messages.failure('two-snapshots', { resource, cluster, first: first.resource.file, second: resource.file });
  }
}

function refuseUnknownCluster(cluster: string | undefined, snapshots: readonly Snapshot[]): void {
  const known = [...new Set(snapshots.map((snapshot) => snapshot.cluster))];
  if (cluster === undefined || known.includes(cluster)) return;
  throw messages.failure('unknown-cluster', {
    cluster,
    known: known.join(', ') || 'none',
    suggestion: suggestion(cluster, known),
  });
}

/** The snapshots to use: those of the cluster in the settings if one is named, else all. */
export class Snapshots {
  private readonly byPackage: ReadonlyMap<string | undefined, readonly Snapshot[]>;

  constructor(private readonly run: Run) {
    const { items, settings, layout, mayCopy } = run;
    const all = items.filter((item) => isSnapshot(item) && mayCopy(item)).map((item) => new Snapshot(item));
    all.sort((a, b) => byText(a.cluster, b.cluster));
    this.byPackage = groupBy(all, ({ resource }) => layout.rootPackageOf(resource));
    for (const snapshots of this.byPackage.values()) refuseTwoOfOneCluster(snapshots);
    refuseUnknownCluster(settings.cluster, all);
  }

  get isEmpty(): boolean {
    return this.byPackage.size === 0;
  }

  /** In a folder of many packages, each has its own. Those outside any serve the packages that have none. */
  for(resource: Resource): Snapshot[] {
    const { layout, settings } = this.run;
    const available = this.byPackage.get(layout.rootPackageOf(resource)) ?? this.byPackage.get(undefined) ?? [];
    return available.filter(({ cluster }) => settings.cluster === undefined || cluster === settings.cluster);
  }
}

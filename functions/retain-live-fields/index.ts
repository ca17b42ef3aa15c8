import { type Config, settings } from '../../generated/retain-live-fields';
import {
  byText,
  type Context,
  count,
  defineFunction,
  groupBy,
  InputError,
  type Report,
  type Resource,
  suggestion,
} from '../../lib/krm';
import { Retention, type Target } from '../../lib/kube/retention/retention';
import { isSnapshot, Snapshot } from '../../lib/kube/snapshot';
import { retainInPlace } from './in-place';
import { Ledger } from './ledger';
import { liveValues, OWNERSHIP } from './live-values';
import { retainInOverrides } from './overrides';

function chooseSnapshots({ items, config: { cluster } }: Context<Config>): Snapshot[] {
  const snapshots = items
    .filter(isSnapshot)
    .map((item) => new Snapshot(item))
    .sort((a, b) => byText(a.cluster, b.cluster));
  for (const [first, second] of groupBy(snapshots, (snapshot) => snapshot.cluster).values()) {
    if (!second) continue;
    const files = `${first.resource.file} and ${second.resource.file}`;
    throw new InputError(
      `${files} are both snapshots of cluster "${first.cluster}"; delete the older one.`,
      second.resource,
    );
  }
  const chosen = snapshots.filter((snapshot) => snapshot.cluster === (cluster ?? snapshot.cluster));
  if (cluster !== undefined && chosen.length === 0) {
    const known = snapshots.map((snapshot) => snapshot.cluster);
    throw new InputError(
      `the package has no LiveSnapshot of cluster "${cluster}"; it has ${known.join(', ') || 'none'}.${suggestion(cluster, known)}`,
    );
  }
  return chosen;
}

/** An object as one cluster has it. */
interface Sighting {
  readonly cluster: string;
  readonly live: Resource;
}

class Retainer {
  constructor(
    private readonly retention: Retention,
    private readonly snapshots: readonly Snapshot[],
    private readonly report: Report,
  ) {}

  sightings(object: Resource): Sighting[] {
    return this.snapshots.flatMap((snapshot) => {
      const live = snapshot.find(object);
      return live ? { cluster: snapshot.cluster, live } : [];
    });
  }

  ordinary(target: Target, ledger: Ledger, { cluster, live }: Sighting): void {
    const { retention, snapshots, report } = this;
    const values = liveValues(target, live, [OWNERSHIP, ...retention.claims(target, live, cluster)], report);
    if (snapshots.length === 1)
      retainInPlace(ledger, values, [OWNERSHIP, ...retention.claims(target, target.manifest)]);
    else if (values.length > 0) {
      const clusters = snapshots.map((snapshot) => snapshot.cluster).join(', ');
      throw new InputError(
        `a manifest can hold the live values of only one cluster; set cluster to one of ${clusters}.`,
        target.resource,
      );
    }
  }

  federated(target: Target, ledger: Ledger, { cluster, live }: Sighting): void {
    const values = liveValues(target, live, this.retention.claims(target, live, cluster), this.report);
    retainInOverrides(ledger, target, cluster, values, this.report);
  }

  /** A wrapper itself lives on the host cluster, where kpt may own it. */
  wrapper({ resource }: Target, ledger: Ledger): void {
    const [host] = this.sightings(resource);
    if (!host) return;
    retainInPlace(ledger, liveValues({ resource, manifest: resource }, host.live, [OWNERSHIP], this.report), [
      OWNERSHIP,
    ]);
  }
}

export default defineFunction({
  settings,
  run(context) {
    const { items, targets, config, report } = context;
    const retention = new Retention(config, items);
    const snapshots = chooseSnapshots(context);
    if (snapshots.length === 0) {
      report.warning('the package has no LiveSnapshot, so nothing is retained; make one with "truce snapshot".');
      return;
    }
    const retainer = new Retainer(retention, snapshots, report);
    let [fields, objects, unseen] = [0, 0, 0];
    for (const resource of targets) {
      const target = retention.target(resource);
      const ledger = new Ledger(resource, target.retained());
      const sightings = retainer.sightings(target.manifest);
      if (target.isWrapper) retainer.wrapper(target, ledger);
      for (const sighting of sightings) retainer[target.isWrapper ? 'federated' : 'ordinary'](target, ledger, sighting);
      if (sightings.length === 0) unseen++;
      const retained = ledger.close();
      fields += retained;
      objects += Math.sign(retained);
    }
    report.summary(
      `${count(objects, 'object holds', 'objects hold')} ${count(fields, 'live value')}; ${count(unseen, 'object is', 'objects are')} in no snapshot.`,
    );
  },
});

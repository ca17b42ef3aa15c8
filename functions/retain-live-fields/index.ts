import { settings } from '../../generated/retain-live-fields';
import { count, defineFunction } from '../../lib/krm';
import { FederatedTarget } from '../../lib/kube/retention/federated-target';
import { Retention } from '../../lib/kube/retention/retention';
import type { Target } from '../../lib/kube/retention/target';
import { retainInPlace } from './in-place';
import { Ledger } from './ledger';
import { liveValues, OWNERSHIP } from './live-values';
import { messages, type Report } from './messages';
import { retainInOverrides } from './overrides';
import { Snapshots } from './snapshots';

class Retainer {
  constructor(
    private readonly retention: Retention,
    private readonly snapshots: Snapshots,
    private readonly report: Report,
  ) {}

  /** Returns how many live values the target holds afterwards. */
  retain(target: Target): number {
    const ledger = new Ledger(target.resource, target.retained());
    if (target instanceof FederatedTarget) this.perCluster(target, ledger);
    else this.inManifest(target, ledger);
    return ledger.close();
  }

  private inManifest(target: Target, ledger: Ledger): void {
    const { retention, snapshots, report } = this;
    for (const { cluster, live } of snapshots.sightingsOf(target.manifest)) {
      const values = liveValues(target, live, [OWNERSHIP, ...retention.claims(target, live, cluster)], report);
      if (snapshots.clusters.length === 1) retainInPlace(ledger, values, [OWNERSHIP, ...retention.claims(target)]);
      else if (values.length > 0) {
        throw messages.failure('several-clusters', {
          resource: target.resource,
          clusters: snapshots.clusters.join(', '),
        });
      }
    }
  }

  private perCluster(target: FederatedTarget, ledger: Ledger): void {
    const { retention, snapshots, report } = this;
    const { wrapper } = target;
    // The wrapper itself lives on the host cluster, where kpt may own it.
    const [onHost] = snapshots.sightingsOf(wrapper);
    if (onHost) {
      const values = liveValues({ resource: wrapper, manifest: wrapper }, onHost.live, [OWNERSHIP], report);
      retainInPlace(ledger, values, [OWNERSHIP]);
    }
    for (const { cluster, live } of snapshots.sightingsOf(target.manifest)) {
      const values = liveValues(target, live, retention.claims(target, live, cluster), report);
      retainInOverrides(ledger, target, cluster, values, report);
    }
  }
}

export default defineFunction({
  settings,
  messages,
  run({ items, targets: resources, config, report }) {
    const retention = new Retention(config, items);
    const snapshots = new Snapshots(items, config.cluster);
    if (snapshots.clusters.length === 0) {
      report('no-snapshot');
      return;
    }
    const retainer = new Retainer(retention, snapshots, report);
    const targets = resources.map((resource) => retention.target(resource));
    const valuesHeld = targets.map((target) => retainer.retain(target)).filter((values) => values > 0);
    const unseen = targets.filter(({ manifest }) => snapshots.sightingsOf(manifest).length === 0);
    const total = valuesHeld.reduce((sum, values) => sum + values, 0);
    report('retained', {
      objectsHold: count(valuesHeld.length, 'object holds', 'objects hold'),
      values: count(total, 'live value'),
      unseenAre: count(unseen.length, 'object is', 'objects are'),
    });
  },
});

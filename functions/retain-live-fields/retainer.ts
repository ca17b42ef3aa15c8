import { ANNOTATIONS, type Resource } from '../../lib/krm';
import { RETAINED } from '../../lib/kube/keys';
import { FederatedTarget } from '../../lib/kube/retention/federated-target';
import type { Unclaimed } from '../../lib/kube/retention/ineffective-evidence';
import { PathSet } from '../../lib/kube/retention/path-set';
import type { Claim, Deployed, Retention } from '../../lib/kube/retention/retention';
import type { Target } from '../../lib/kube/retention/target';
import type { Snapshot } from '../../lib/kube/snapshot';
import { formatPath, toPointer } from '../../lib/yaml';
import { retainInPlace } from './in-place';
import { Ledger } from './ledger';
import { liveValues, INVENTORY_CLAIM, type Sighting } from './live-values';
import { messages, type Run } from './messages';
import { retainInOverrides, wasPatchedByUs } from './overrides';

/** Puts the live values into one object. Its file serves all its deployments, so they have to agree. */
export class Retainer {
  private readonly target: Target;
  private readonly deployed: readonly Deployed[];
  /** The object under the names that clusters know it by. */
  private readonly applied: readonly Target[];
  private readonly ledger: Ledger;

  constructor(
    private readonly run: Run,
    private readonly retention: Retention,
    private readonly snapshots: readonly Snapshot[],
    resource: Resource,
  ) {
    const arrivals = run.deployments.arrivalsOf(resource);
    this.target = retention.target(resource);
    this.deployed = arrivals.map((variant) => retention.asDeployed(variant));
    this.applied = run.deployments.appliedOf(resource).map(({ built }) => retention.target(built));
    this.ledger = new Ledger(resource, this.target.retained());
  }

  /** Returns how many live values the object holds afterwards. */
  retain(): number {
    const { resource } = this.target;
    const deadBefore = this.retention.deadRetainedPaths(resource);
    if (this.target instanceof FederatedTarget) this.perCluster(this.target);
    else this.inManifest();
    // A value that was only deleted has been written again by now.
    const dead = deadBefore.filter(({ find }) => find(resource.node).length === 0);
    for (const { text: path } of dead)
      this.run.report('retained-path-gone', { resource, field: [...ANNOTATIONS, RETAINED], path });
    return this.ledger.close({ hasDeadPaths: dead.length > 0 });
  }

  get isInSomeSnapshot(): boolean {
    return this.snapshots.some((snapshot) => this.applied.some(({ manifest }) => snapshot.find(manifest)));
  }

  /** The claims that are in force, without a caveat, in every deployment. */
  private claims(live?: Resource, cluster?: string): Claim[] {
    const [first = [], ...others] = this.deployed.map((deployed) =>
      this.retention
        .assess(deployed, live, cluster)
        .claims.filter(({ caveat, dormant }) => caveat === undefined && !dormant),
    );
    const pointers = others.map((claims) => new Set(claims.map(({ path }) => toPointer(path))));
    return first.filter(({ path }) => pointers.every((each) => each.has(toPointer(path))));
  }

  /** A file that becomes several objects cannot hold the values of one of them. */
  private sightingsOf(objectIn: (target: Target) => Resource): Sighting[] {
    const objects = this.applied.map(objectIn);
    return this.snapshots.flatMap((snapshot) => {
      const { cluster } = snapshot;
      const found = new Set(objects.map((object) => snapshot.find(object)));
      const [live] = [...found].filter((each) => each !== undefined);
      if (!live) return [];
      if (found.size === 1) return { cluster, live };
      this.warnIfOwnedAnywhere({ cluster, live });
      return [];
    });
  }

  private warnIfOwnedAnywhere({ cluster, live }: Sighting): void {
    const isOwned = this.deployed.some((deployed) =>
      this.retention.assess(deployed, live, cluster).claims.some(({ dormant }) => !dormant),
    );
    if (isOwned) this.run.report('several-objects', { resource: this.target.resource, cluster });
  }

  private unclaimed({ cluster, live }: Sighting): Unclaimed[] {
    return this.deployed.flatMap((deployed) => this.retention.unclaimed(deployed, live, cluster));
  }

  /** `claims` are what is retained all the same. */
  private warnOfUnclaimed(cluster: string, [first]: readonly Unclaimed[], claims: readonly Claim[]): void {
    if (!first) return;
    const isRetained = new PathSet(claims.map(({ path }) => path)).covers(first.path);
    const about = { resource: this.target.resource, path: formatPath(first.path), cluster, reason: first.reason };
    this.run.report(isRetained ? 'retained-without-owner' : 'live-without-owner', about);
  }

  /** An ordinary manifest takes the values of one cluster. */
  private inManifest(): void {
    const { target, ledger, snapshots } = this;
    for (const { cluster, live } of this.sightingsOf(({ manifest }) => manifest)) {
      const claims = this.claims(live, cluster);
      this.warnOfUnclaimed(cluster, this.unclaimed({ cluster, live }), claims);
      const values = liveValues(target, live, [INVENTORY_CLAIM, ...claims], this.run.report);
      if (snapshots.length === 1) retainInPlace(ledger, values, [INVENTORY_CLAIM, ...this.claims()]);
      else if (values.length > 0) {
        const clusters = snapshots.map((snapshot) => snapshot.cluster).join(', ');
        throw messages.failure('several-clusters', { resource: target.resource, clusters });
      }
    }
  }

  /** A KubeFed wrapper takes those of every cluster, as overrides. */
  private perCluster(target: FederatedTarget): void {
    const { ledger } = this;
    const { report } = this.run;
    const { wrapper } = target;
    // The wrapper itself lives on the host cluster, where kpt may own it.
    const [onHost] = this.sightingsOf(({ resource }) => resource);
    if (onHost) {
      const values = liveValues({ resource: wrapper, manifest: wrapper }, onHost.live, [INVENTORY_CLAIM], report);
      retainInPlace(ledger, values, [INVENTORY_CLAIM]);
    }
    for (const { cluster, live } of this.sightingsOf(({ manifest }) => manifest)) {
      const unclaimed = this.unclaimed({ cluster, live });
      // The template's own value may have been stripped on the same evidence, which leaves our patch as the only one.
      const carriedOn = unclaimed
        .filter(({ path }) => wasPatchedByUs(ledger, cluster, path))
        .map(({ path, rule }) => ({ path, rule, owner: rule.owner }));
      const claims = [...this.claims(live, cluster), ...carriedOn];
      this.warnOfUnclaimed(cluster, unclaimed, claims);
      retainInOverrides(ledger, target, { cluster, live }, liveValues(target, live, claims, report), report);
    }
  }
}

import type { Resource } from '../../lib/krm';
import type { Claim, Unclaimed } from '../../lib/kube/retention/claim';
import type { FieldOwners } from '../../lib/kube/retention/field-owners';
import { PathSet } from '../../lib/kube/retention/path-set';
import { RETAINED_ANNOTATION, type RetainedFields } from '../../lib/kube/retention/retained-fields';
import type { Retention } from '../../lib/kube/retention/retention';
import type { LiveObject, LiveValue, Target, Template } from '../../lib/kube/retention/target';
import { lacksSecret, type Snapshot } from '../../lib/kube/snapshot';
import { formatPath, isAbsent, toPointer } from '../../lib/yaml';
import { INVENTORY_CLAIM, liveValues } from './live-values';
import { messages, type Run } from './messages';

/** Puts the live values into one object. Its file serves all its deployments, so they have to agree. */
export class Retainer {
  private readonly target: Target;
  /** For each of its deployments. */
  private readonly owners: readonly FieldOwners[];
  /** The object under the names that clusters know it by. */
  private readonly applied: readonly Target[];
  private readonly retained: RetainedFields;

  constructor(
    private readonly run: Run,
    retention: Retention,
    private readonly snapshots: readonly Snapshot[],
    resource: Resource,
  ) {
    this.target = retention.targetOf(resource);
    this.owners = run.deployments.arrivalsOf(resource).map((variant) => retention.ownersOf(variant));
    this.applied = run.deployments.appliedOf(resource).map(({ built }) => retention.targetOf(built));
    this.retained = this.target.retained();
  }

  /** Returns how many live values the object holds afterwards. */
  retain(): number {
    const { resource, template } = this.target;
    const ofHost = template ? this.onHost() : 0;
    if (template) this.perCluster(template);
    else this.inManifest();
    for (const path of this.retained.deadLines) {
      this.run.report('retained-path-gone', { resource, field: RETAINED_ANNOTATION, path });
    }
    const values = this.retained.close();
    template?.tidy();
    if (template && values > ofHost) this.requireSnapshotsFor(template);
    return values;
  }

  /** A cluster without a snapshot is not one without values. With `cluster` set, the others are left out on purpose. */
  private requireSnapshotsFor({ clusters }: Template): void {
    const { run, snapshots, target } = this;
    if (run.settings.cluster !== undefined || snapshots.length === 0) return;
    const cluster = clusters.find((placed) => !snapshots.some((snapshot) => snapshot.cluster === placed));
    if (cluster !== undefined)
      throw messages.failure('cluster-without-snapshot', { resource: target.resource, cluster });
  }

  get isInSomeSnapshot(): boolean {
    return this.snapshots.some((snapshot) => this.applied.some(({ manifest }) => snapshot.find(manifest)));
  }

  /** The claims that are in force, without a caveat, in every deployment. */
  private claims(live?: Resource, cluster?: string): Claim[] {
    const [first = [], ...others] = this.owners.map((owners) =>
      owners.claims(live, cluster).filter(({ caveat, dormant }) => caveat === undefined && !dormant),
    );
    const pointers = others.map((claims) => new Set(claims.map(({ path }) => toPointer(path))));
    return first.filter(({ path }) => pointers.every((each) => each.has(toPointer(path))));
  }

  /** A file that becomes several objects cannot hold the values of one of them. */
  private liveObjectsOf(objectIn: (target: Target) => Resource): LiveObject[] {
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

  private warnIfOwnedAnywhere({ cluster, live }: LiveObject): void {
    const isOwned = this.owners.some((owners) => owners.claims(live, cluster).some(({ dormant }) => !dormant));
    if (isOwned) this.run.report('several-objects', { resource: this.target.resource, cluster });
  }

  private unclaimed({ cluster, live }: LiveObject): Unclaimed[] {
    return this.owners.flatMap((owners) => owners.unclaimed(live, cluster));
  }

  /** `claims` are what is retained all the same. */
  private warnOfUnclaimed(cluster: string, [first]: readonly Unclaimed[], claims: readonly Claim[]): void {
    if (!first) return;
    const isRetained = new PathSet(claims.map(({ path }) => path)).covers(first.path);
    const about = { resource: this.target.resource, path: formatPath(first.path), cluster, reason: first.reason };
    this.run.report(isRetained ? 'retained-without-owner' : 'live-without-owner', about);
  }

  /** `declared` are the claims on what the item has now. Those that we wrote and the cluster has dropped go. */
  private writeInPlace(values: readonly LiveValue[], declared: readonly Claim[]): void {
    const { resource } = this.target;
    const { earlier } = this.retained;
    this.retained.write(
      values.filter(({ path, ifAbsent }) => !ifAbsent || isAbsent(resource.nodeAt(...path)) || earlier.covers(path)),
    );
    const live = new PathSet(values.map(({ path }) => path));
    for (const { path, rule } of declared) {
      const isStale = earlier.covers(path) && !live.overlaps(path);
      if (isStale && !rule?.fieldIsEvidence) this.retained.withdraw(path);
    }
  }

  /** A snapshot that lacks a secret value can neither confirm nor replace what the item has, so that stays as it is. */
  private warnIfIncomplete(cluster: string, values: readonly LiveValue[]): boolean {
    const incomplete = values.find(({ value }) => lacksSecret(value));
    if (!incomplete) return false;
    this.run.report('secret-not-in-snapshot', {
      resource: this.target.resource,
      cluster,
      path: formatPath(incomplete.path),
    });
    return true;
  }

  /** An ordinary manifest takes the values of one cluster. */
  private inManifest(): void {
    const { target, snapshots } = this;
    for (const { cluster, live } of this.liveObjectsOf(({ manifest }) => manifest)) {
      const claims = this.claims(live, cluster);
      this.warnOfUnclaimed(cluster, this.unclaimed({ cluster, live }), claims);
      const values = liveValues(target, live, [INVENTORY_CLAIM, ...claims], this.run.report);
      if (this.warnIfIncomplete(cluster, values)) continue;
      if (snapshots.length === 1) this.writeInPlace(values, [INVENTORY_CLAIM, ...this.claims()]);
      else if (values.length > 0) {
        const clusters = snapshots.map((snapshot) => snapshot.cluster).join(', ');
        throw messages.failure('several-clusters', { resource: target.resource, clusters });
      }
    }
  }

  /** A template's item itself lives on the host cluster, where kpt may own it. Returns how many values that gives. */
  private onHost(): number {
    const { resource } = this.target;
    const [found] = this.liveObjectsOf((target) => target.resource);
    if (!found) return 0;
    const values = liveValues({ resource, manifest: resource }, found.live, [INVENTORY_CLAIM], this.run.report);
    this.writeInPlace(values, [INVENTORY_CLAIM]);
    return values.length;
  }

  /** A template takes those of every cluster, as overrides. */
  private perCluster(template: Template): void {
    const { report } = this.run;
    const { resource } = this.target;
    for (const { cluster, live } of this.liveObjectsOf(({ manifest }) => manifest)) {
      const unclaimed = this.unclaimed({ cluster, live });
      // The template's own value may have been stripped on the same evidence, which leaves our patch as the only one.
      const carriedOn = unclaimed
        .filter(({ path }) => template.hasRetained(cluster, path))
        .map(({ path, rule }) => ({ path, rule, owner: rule.owner }));
      const claims = [...this.claims(live, cluster), ...carriedOn];
      this.warnOfUnclaimed(cluster, unclaimed, claims);
      const values = liveValues(this.target, live, claims, report);
      if (this.warnIfIncomplete(cluster, values)) continue;
      const blocked = template.retain({ cluster, live }, values);
      for (const pointer of blocked)
        report('override-in-the-way', { resource, field: template.overrides, pointer, cluster });
    }
  }
}

/** Looks across root packages for what only one of them may have. No function can, since it sees one package. */
import { settings } from '../../generated/generate-inventory';
import { type Job, JobFailed, Pipeline, type Runner } from '../../lib/engine';
import { count, describeId, groupBy, type Place, type Resource, type Result } from '../../lib/krm';
import { clustersOf, mayShareCluster } from '../../lib/kube/inventory/clusters';
import { identityOf, rootInventories } from '../../lib/kube/inventory/inventory';
import { idKey } from '../../lib/kube/object-id';
import { areDisjoint, type SyncSelectors, selectionOf } from '../../lib/kube/sync-selectors';
import { type Checkout, listFolder, shortPath, Workspace } from '../../lib/repo';
import { CATALOG } from '../catalog';
import { membersOf, type PackageMember } from './members';
import { messages } from './messages';

/** Something that only one package per cluster may have. */
interface Holding {
  readonly code: 'shared-inventory' | 'shared-object';
  readonly key: string;
  readonly what: string;
  readonly resource: Resource;
  /** What in the package brings it in: the object itself, or a kustomization that takes it from a base outside. */
  readonly entry: Resource;
}

interface HoldingPackage {
  readonly root: string;
  readonly clusters: readonly string[];
  readonly selection: SyncSelectors;
  readonly place: Place;
}

/** One thing that two packages both claim. */
export interface Sharing {
  readonly key: string;
  readonly roots: readonly [string, string];
}

/** A claim that an earlier package has made too. */
interface Overlap extends Sharing, Omit<Holding, 'resource' | 'entry'> {
  readonly place: Place;
  readonly rival: HoldingPackage;
}

/** One finding for all that two packages share. It is at the first overlap, which is the inventory if that is shared. */
function conflictOf(overlaps: readonly [Overlap, ...Overlap[]]): Result {
  const [{ code, what, place, rival }] = overlaps;
  const objects = overlaps.flatMap((each) => (each.code === 'shared-object' ? each.what : []));
  const others = new Set(objects.filter((each) => each !== what)).size;
  const shared = others === 0 ? what : `${what} and ${count(others, 'other object')}`;
  const other = `${shortPath(rival.place.file ?? rival.root)}:${rival.place.line ?? 1}`;
  return messages.result(code, { ...place, shared, other });
}

/** A finding for each pair of packages. */
export function conflictsAmong(overlaps: readonly Overlap[]): Result[] {
  return [...groupBy(overlaps, ({ roots }) => roots.join('\0')).values()].map(conflictOf);
}

function inventoryClaims(inventory: Resource): Holding[] {
  const { name, namespace, id } = identityOf(inventory);
  const parts = [name && `the inventory ${namespace}/${name}`, id && `the inventory id ${id}`].filter(Boolean);
  return parts.map((what) => ({ code: 'shared-inventory', key: what, what, resource: inventory, entry: inventory }));
}

function objectClaim(member: PackageMember): Holding {
  const { resource, entry } = member;
  return { code: 'shared-object', key: idKey(member), what: describeId(member), resource, entry };
}

/** Takes packages one by one, and compares each with those before it. */
export class Audit {
  readonly overlaps: Overlap[] = [];
  private readonly holders = new Map<string, HoldingPackage[]>();

  /** It fails if the package cannot be read. A conflict does not fail it. */
  job(checkout: Checkout, root: string): Job {
    return {
      root,
      open: () => new Workspace(checkout, listFolder(checkout.tree, root)),
      run: (runner) => this.check(runner),
    };
  }

  private check(runner: Runner<Workspace>): readonly Resource[] {
    const { source: workspace } = runner;
    const { items } = workspace;
    const pipeline = new Pipeline(workspace, CATALOG);
    // The settings with which the inventory is generated, so that both agree on each object's namespace.
    const { config = {}, errors } = pipeline.settingsOf(settings);
    const claims = [
      ...rootInventories(items).flatMap(inventoryClaims),
      ...membersOf(workspace, config).map(objectClaim),
    ];
    this.compare(workspace, claims, clustersOf(pipeline.kptfile));
    runner.report(errors);
    if (errors.length > 0) throw new JobFailed();
    return items;
  }

  private compare(workspace: Workspace, claims: readonly Holding[], clusters: readonly string[]): void {
    const { root } = workspace;
    for (const { resource, entry, ...claim } of claims) {
      const place = workspace.placeOf(entry);
      const rivals = this.enter(claim.key, { root, clusters, selection: selectionOf(resource), place });
      for (const rival of rivals) this.overlaps.push({ ...claim, place, rival, roots: [rival.root, root] });
    }
  }

  /** Records the holder of a key, and returns the earlier ones from other packages that may go to the same cluster. */
  private enter(key: string, holder: HoldingPackage): HoldingPackage[] {
    const earlier = this.holders.get(key) ?? [];
    const rivals = earlier.filter(
      ({ root, clusters, selection }) =>
        root !== holder.root && mayShareCluster(clusters, holder.clusters) && !areDisjoint(selection, holder.selection),
    );
    earlier.push(holder);
    this.holders.set(key, earlier);
    return rivals;
  }
}

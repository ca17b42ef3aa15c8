/** Looks across root packages for what only one of them may have. No function can, since it sees one package. */
import { settings } from '../../generated/generate-inventory';
import { count, describeId, groupBy, type Resource, resultOf } from '../../lib/krm';
import { clustersOf, mayShareCluster } from '../../lib/kube/inventory/clusters';
import { identityOf, rootInventories } from '../../lib/kube/inventory/inventory';
import { findMembers, type ScopeSettings } from '../../lib/kube/inventory/members';
import { messages } from './messages';
import { areDisjoint, type Selection, selectionOf } from '../../lib/kube/sync-selectors';
import { idKey } from '../../lib/kube/object-id';
import { listFolder } from '../../lib/repo/packages/listing';
import { shortPath } from '../../lib/repo/tree/paths';
import { type FilePlace, type Finding, toFinding } from '../../cli/output/finding';
import { templateNotes } from '../../lib/repo/read/left-alone';
import { Pipeline } from '../../lib/engine/pipeline';
import { settingsOfStep } from '../../lib/engine/step-settings';
import type { Checkout } from '../../lib/repo/checkout';
import { Workspace } from '../../lib/repo/workspace';

/** Something that only one package per cluster may have. */
interface Claim {
  readonly code: 'shared-inventory' | 'shared-object';
  readonly key: string;
  readonly what: string;
  readonly resource: Resource;
}

interface Holder {
  readonly root: string;
  readonly clusters: readonly string[];
  readonly selection: Selection;
  readonly place: FilePlace;
}

/** A claim that an earlier package has made too. */
interface Overlap extends Claim {
  readonly place: FilePlace;
  readonly rival: Holder;
}

/** One finding for all that two packages share. It is at the first overlap, which is the inventory if that is shared. */
function conflictOf(overlaps: readonly [Overlap, ...Overlap[]]): Finding {
  const [{ code, key, what, place, rival }] = overlaps;
  const others = new Set(
    overlaps.filter((each) => each.code === 'shared-object' && each.key !== key).map((each) => each.key),
  );
  const noun = code === 'shared-object' ? 'more object' : 'object';
  const [whatIs, them] =
    others.size === 0 ? [`${what} is`, 'it'] : [`${what} and ${count(others.size, noun)} are`, 'them'];
  const other = `${shortPath(rival.place.file ?? rival.root)}:${rival.place.line ?? 1}`;
  return toFinding(messages.result(code, { ...place, whatIs, them, other }));
}

/** The settings with which the package's inventory is generated, so that both agree on each object's namespace. */
function scopeSettings(workspace: Workspace, pipeline: Pipeline): ScopeSettings {
  const { config = {}, errors, place } = settingsOfStep(pipeline, settings);
  workspace.report(errors, place);
  return config;
}

function inventoryClaims(inventory: Resource): Claim[] {
  const { name, namespace, id } = identityOf(inventory);
  const parts = [name && `the inventory ${namespace}/${name}`, id && `the inventory id ${id}`].filter(Boolean);
  return parts.map((what) => ({ code: 'shared-inventory', key: what, what, resource: inventory }));
}

function claimsOf(workspace: Workspace, pipeline: Pipeline): Claim[] {
  const members = findMembers(workspace.items, scopeSettings(workspace, pipeline), workspace.layout);
  const objectClaims = members.map((member): Claim => ({
    code: 'shared-object',
    key: idKey(member),
    what: describeId(member),
    resource: member.resource,
  }));
  return [...rootInventories(workspace.items).flatMap(inventoryClaims), ...objectClaims];
}

/** Takes packages one by one, and compares each with those before it. */
export class Audit {
  /** The pairs of packages that share something. */
  conflicts = 0;
  unreadPackages = 0;
  private readonly holders = new Map<string, Holder[]>();

  constructor(private readonly checkout: Checkout) {}

  add(root: string): readonly Finding[] {
    try {
      const workspace = new Workspace(this.checkout, listFolder(this.checkout.tree, root));
      workspace.report(templateNotes(workspace));
      const conflicts = workspace.failed ? [] : this.conflictsOf(workspace);
      this.conflicts += conflicts.length;
      if (workspace.failed) this.unreadPackages++;
      return [...workspace.findings, ...conflicts];
    } catch (thrown) {
      this.unreadPackages++;
      return [toFinding(resultOf(thrown), { file: root })];
    }
  }

  private conflictsOf(workspace: Workspace): Finding[] {
    const pipeline = new Pipeline(workspace, '.');
    const clusters = clustersOf(pipeline.kptfile);
    const overlaps = claimsOf(workspace, pipeline).flatMap((claim): Overlap[] => {
      const { key, resource } = claim;
      const place = workspace.placeOf(resource);
      const rivals = this.enter(key, { root: workspace.root, clusters, selection: selectionOf(resource), place });
      return rivals.map((rival) => ({ ...claim, place, rival }));
    });
    return [...groupBy(overlaps, ({ rival }) => rival.root).values()].map(conflictOf);
  }

  /** Records the holder of a key, and returns the earlier ones from other packages that may go to the same cluster. */
  private enter(key: string, holder: Holder): Holder[] {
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

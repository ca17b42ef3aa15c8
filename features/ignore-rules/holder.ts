/** The syncer's own object, into which the entries are spliced. */
import { describeId, groupBy, type Resource, some } from '../../lib/krm';
import type { Node } from '../../lib/yaml';
import type { Variant } from '../../lib/kube/deployment';
import { idKey, withoutNamespace } from '../../lib/kube/object-id';
import type { Workspace } from '../../lib/repo';
import { variantsInCluster } from '../../lib/repo/layout/arrivals';
import { Deployments } from '../../lib/repo/layout/deployments';
import { argoCd } from './argo-cd';
import { flux } from './flux';
import { messages, type SyncerReport } from './messages';
import { listHolding, warnOfOverrides } from './overrides';
import type { HolderKind, Ignored, Syncer } from './syncer';
import { WrittenItems } from './written-items';

export const SYNCERS: readonly Syncer[] = [argoCd, flux];

export interface Holder {
  readonly resource: Resource;
  /** As a layout knows it. */
  readonly file: string;
  readonly syncer: Syncer;
  readonly kind: HolderKind;
  /** The holder as it is by now, in each deployment that takes it to a cluster. */
  readonly builds: () => readonly Variant[];
}

/** The one object among a file's that belongs to one of these syncers. */
export function findHolder(file: string, { items, layout }: Workspace, syncers: readonly Syncer[]): Holder {
  const kinds = syncers.flatMap((syncer) => syncer.holderKinds.map((kind) => ({ syncer, kind })));
  const holders = items.flatMap((resource) =>
    kinds.filter(({ kind }) => resource.is(kind.group, kind.kind)).map((found) => ({ ...found, resource, file })),
  );
  const [holder] = holders;
  if (holder && holders.length === 1)
    return { ...holder, builds: () => variantsInCluster(holder.resource, new Deployments(layout, items)) };
  const names = kinds.map(({ kind }) => kind.kind);
  throw messages.failure('no-syncer-object', {
    file,
    kinds: `${names.slice(0, -1).join(', ')} or ${names.at(-1) ?? ''}`,
    found: holder ? some(holders.map(({ resource }) => resource.toString())) : 'none',
  });
}

/** Whether the object that a layout has read is this very holder. Another cluster's may have the same name. */
export function isSameHolder({ resource, file }: Holder, other: Resource | undefined): boolean {
  return other?.location.path === file && idKey(other) === idKey(resource);
}

/** The namespace that the holder gives to objects that state none, if that is the same in all its builds. */
export function defaultNamespaceOf({ resource, kind, builds }: Holder): string | undefined {
  const built = builds().map((variant) => variant.built);
  const [namespace, ...others] = new Set((built.length > 0 ? built : [resource]).map(kind.defaultNamespace));
  return others.length === 0 ? namespace : undefined;
}

/** What the holder would give the object, and its entry lacks. */
function missedRenaming(holder: Holder, { id, builder }: Ignored): { part: string; value: string } | undefined {
  const { resource, kind } = holder;
  const at = kind.renames?.at(resource);
  // What the holder has built has its final name, which a file in the folder may have overruled.
  if (!kind.renames || !at || isSameHolder(holder, builder)) return undefined;
  const [prefix, suffix, namespace] = ['namePrefix', 'nameSuffix', kind.renames.namespaceKey].map((key) =>
    resource.text(...at, key),
  );
  if (prefix && !id.name.startsWith(prefix)) return { part: 'prefix', value: prefix };
  if (suffix && !id.name.endsWith(suffix)) return { part: 'suffix', value: suffix };
  if (namespace && id.namespace !== '' && id.namespace !== namespace) return { part: 'namespace', value: namespace };
  return undefined;
}

/** An entry may also be replaced by one with fewer paths, or by one for any namespace. */
function reportRemovals(
  { resource, syncer, kind }: Holder,
  earlier: readonly Node[],
  now: readonly Node[],
  report: SyncerReport,
): void {
  const byObject = groupBy(now.map(syncer.contentOf), ({ id }) => idKey(id));
  for (const { id, paths } of earlier.map(syncer.contentOf)) {
    const covering = [id, withoutNamespace(id)].flatMap((each) => byObject.get(idKey(each)) ?? []);
    const kept = new Set(covering.flatMap((entry) => entry.paths));
    const lost = paths.filter((path) => !kept.has(path));
    if (lost.length > 0)
      report('entry-removed', { resource, field: kind.list, paths: some(lost), object: describeId(id) });
  }
}

/** Edits the holder. */
export function splice(into: Holder, ignored: readonly Ignored[], report: SyncerReport): void {
  const { resource: holder, syncer, kind } = into;
  for (const object of ignored) {
    const missed = missedRenaming(into, object);
    if (missed) report('entry-misses-object', { resource: object.resource, holder, ...missed });
  }
  const written = new WrittenItems(holder);
  const usersEntries = written.usersItems(kind.list);
  const entries = syncer.entries(ignored, report);
  reportRemovals(into, written.writtenItems(kind.list), entries, report);
  written.replace(kind.list, entries, (entry) => idKey(syncer.contentOf(entry).id));
  const spliced = { holder, ignored, usersEntries, written };
  if (ignored.length > 0) {
    const requirements = [listHolding(kind.list, entries), ...kind.activate(spliced, report)];
    warnOfOverrides(into.builds(), requirements, report);
  } else kind.deactivate?.(spliced);
  written.save();
}

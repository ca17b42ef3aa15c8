/** Brings the package's copies in line with the placements. Only objects with our label are ever updated or deleted. */
import { anyOf, count, formatTypeName, groupBy, type Matcher, Resource, some } from '../../lib/krm';
import { isContext } from '../../lib/kube/config-connector/installation';
import { equal, type Mapping } from '../../lib/yaml';
import type { Absence } from './absence';
import { CloudLabels } from './cloud-labels';
import { withoutNewOptIns } from './context-overrides';
import { fileNameFor, folderFor } from './copy';
import { INHERITED_FROM, isNamespace, isOurs, SYSTEM_NAMESPACES } from './hnc';
import type { Run } from './messages';
import type { Modes } from './modes';
import { type Distribution, keyIn, type Placement } from './placement';

const SIDE_EFFECTS = new Map<string, 'copied-secret' | 'copied-quota'>([
  ['Secret', 'copied-secret'],
  ['ResourceQuota', 'copied-quota'],
]);

/** For a source that is gone, something that selectors can be tried on. */
function standInFor(copy: Resource): Resource {
  const standIn = new Resource(copy.node);
  standIn.set(['metadata', 'namespace'], copy.label(INHERITED_FROM) ?? '');
  return standIn;
}

/** What decides whether a copy is deleted. */
interface Grounds {
  readonly distribution: Distribution;
  readonly types: Modes;
  /** The sources whose copies stay as they are. */
  readonly frozen: ReadonlySet<Resource>;
  readonly absence: Absence;
}

export class Copies {
  readonly dropped = new Set<Resource>();
  private readonly ours: ReadonlyMap<string, readonly Resource[]>;
  private readonly theirs: ReadonlyMap<string, readonly Resource[]>;
  private readonly included: Matcher;
  private readonly cloudLabels: CloudLabels;
  private readonly createdTypes = new Set<string>();
  private readonly unreportedSystemNamespaces = new Set(SYSTEM_NAMESPACES);
  private created = 0;

  constructor(private readonly run: Run) {
    const objects = run.items.filter((item) => item.isDeployable && !isNamespace(item));
    const byIdentity = (item: Resource): string => keyIn(item.namespace, item);
    this.ours = groupBy(objects.filter(isOurs), byIdentity);
    this.theirs = groupBy(
      objects.filter((item) => !isOurs(item)),
      byIdentity,
    );
    this.included = anyOf(run.config.include ?? ['*']);
    this.cloudLabels = new CloudLabels(run);
  }

  get total(): number {
    return [...this.ours.values()].flat().length + this.created - this.dropped.size;
  }

  /** A selector may be written with either end in mind. */
  private mayChange(source: Resource, copy: Resource): boolean {
    return [source, copy].some(this.included) && ![source, copy].some(this.run.isExcluded);
  }

  write(key: string, { source, namespace }: Placement): void {
    const { mayCopy, report } = this.run;
    const [existing] = this.ours.get(key) ?? [];
    const [own] = this.theirs.get(key) ?? [];
    const plain = source.original().copyFor(namespace, existing);
    if (!this.mayChange(source.resource, existing ?? new Resource(plain))) return;
    if (own) {
      report('copy-conflict', {
        resource: own,
        holder: own.file,
        source: source.resource,
        sourceFile: source.resource.file,
        namespace,
      });
      return;
    }
    if (!mayCopy(source.resource)) return;
    if (this.unreportedSystemNamespaces.delete(namespace))
      report('system-namespace', {
        resource: source.resource,
        namespace,
        what: 'objects like this one are copied into',
      });
    const node = isContext(source.resource) ? this.fitContext(source.resource, plain, existing) : plain;
    if (!existing) this.create(source.resource, namespace, node);
    else if (!equal(existing.node, node)) existing.replace(node);
  }

  private fitContext(source: Resource, plain: Mapping, existing: Resource | undefined): Mapping {
    const { node, withheld } = withoutNewOptIns(plain, existing);
    const { namespace } = new Resource(node);
    if (withheld.length > 0)
      this.run.report('override-not-inherited', { resource: source, namespace, types: some(withheld) });
    return node;
  }

  private create(source: Resource, namespace: string, node: Mapping): void {
    const { add, report } = this.run;
    const copy = this.cloudLabels.fit(source, node);
    if (!copy) {
      report('copy-would-fail', { resource: source, namespace });
      return;
    }
    add(copy, `${folderFor(namespace)}/${fileNameFor(source)}`);
    this.created++;
    const type = formatTypeName(source);
    const sideEffect = this.createdTypes.has(type) ? undefined : SIDE_EFFECTS.get(type);
    this.createdTypes.add(type);
    if (sideEffect !== undefined) report(sideEffect, { resource: source });
  }

  /** Deletes the copies that nothing calls for, where that is certain. */
  prune(grounds: Grounds): void {
    const { placements } = grounds.distribution;
    const { namedInShort } = grounds.types;
    // Of several copies with one identity, `write` has taken the first.
    const surplus = [...this.ours].flatMap(([key, copies]) => (placements.has(key) ? copies.slice(1) : copies));
    const keptForShortName: Resource[] = [];
    for (const copy of surplus) {
      if (!this.mayDelete(copy, grounds)) continue;
      if (namedInShort.has(formatTypeName(copy))) keptForShortName.push(copy);
      else {
        this.run.drop(copy);
        this.dropped.add(copy);
      }
    }
    for (const [type, { group, plural }] of namedInShort) {
      const kept = keptForShortName.filter((copy) => formatTypeName(copy) === type);
      const copies = count(kept.length, 'copy', 'copies');
      if (kept[0]) this.run.report('short-type-name', { resource: kept[0], copies, group, plural });
    }
  }

  /** A surplus copy stays if its type is ignored, or if its source is frozen, may be elsewhere or may still reach it. */
  private mayDelete(copy: Resource, { distribution, types, frozen, absence }: Grounds): boolean {
    const mode = types.modes.get(formatTypeName(copy)) ?? 'ignore';
    if (mode === 'ignore') return false;
    const [source] = this.theirs.get(keyIn(copy.label(INHERITED_FROM) ?? '', copy)) ?? [];
    if ((source && frozen.has(source)) || !this.mayChange(source ?? standInFor(copy), copy)) return false;

    const key = keyIn(copy.namespace, copy);
    const isDuplicate = distribution.placements.has(key);
    if (mode === 'remove' || isDuplicate) return true;
    if (distribution.undecided.has(key)) return false;
    if (distribution.ruledOutFromOutside.has(key)) {
      // The first release did not read those labels and made such copies, and an upgrade deletes nothing.
      this.run.report('copy-ruled-out', { resource: copy });
      return false;
    }
    return absence.allowsDeleting(copy, { sourceIsHere: source !== undefined });
  }
}

/** Brings the package's copies in line with the placements. Only objects with our label are ever updated or deleted. */
import { anyOf, formatTypeName, groupBy, type Matcher, Resource } from '../../lib/krm';
import { isContext } from '../../lib/kube/config-connector/installation';
import { routerForLabelling } from '../../lib/kube/config-connector/labels';
import type { Router } from '../../lib/kube/config-connector/router';
import { equal, type Mapping } from '../../lib/yaml';
import type { Absence } from './absence';
import { pathOfCopy } from '../../lib/kube/copy-paths';
import { isPropagated } from '../../lib/kube/copies';
import { INHERITED_FROM, isNamespace, SYSTEM_NAMESPACES } from './hnc';
import type { Run } from './messages';
import type { Modes } from './modes';
import { withoutNewOverrides, withoutOptIn } from './opt-ins';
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

export class Copies {
  readonly dropped = new Set<Resource>();
  private readonly ours: ReadonlyMap<string, readonly Resource[]>;
  private readonly theirs: ReadonlyMap<string, readonly Resource[]>;
  private readonly included: Matcher;
  private readonly router: Router;
  private readonly createdTypes = new Set<string>();
  private readonly unreportedSystemNamespaces = new Set(SYSTEM_NAMESPACES);
  private created = 0;

  constructor(
    private readonly run: Run,
    private readonly distribution: Distribution,
  ) {
    const objects = run.items.filter((item) => item.isDeployable && !isNamespace(item));
    const byIdentity = (item: Resource): string => keyIn(item.namespace, item);
    this.ours = groupBy(objects.filter(isPropagated), byIdentity);
    this.theirs = groupBy(
      objects.filter((item) => !isPropagated(item)),
      byIdentity,
    );
    this.included = anyOf(run.settings.include ?? ['*']);
    this.router = routerForLabelling(run);
  }

  get total(): number {
    return [...this.ours.values()].flat().length + this.created - this.dropped.size;
  }

  /** The dropped copies, less those that only repeated an object that stays. */
  get deleted(): Resource[] {
    return [...this.dropped].filter((copy) => {
      const key = keyIn(copy.namespace, copy);
      return !this.distribution.placements.has(key) && !this.theirs.has(key);
    });
  }

  /** A selector may be written with either end in mind. */
  private mayChange(source: Resource, copy: Resource): boolean {
    return [source, copy].some(this.included) && ![source, copy].some(this.run.isExcluded);
  }

  write(key: string, { source: { resource: source, template }, namespace }: Placement): void {
    const { mayCopy, report } = this.run;
    const [existing] = this.ours.get(key) ?? [];
    const [own] = this.theirs.get(key) ?? [];
    const plain = template().copyFor(namespace, existing);
    if (!this.mayChange(source, existing ?? new Resource(plain))) return;
    if (own) {
      report('copy-conflict', { resource: own, holder: own.file, source, sourceFile: source.file, namespace });
      return;
    }
    if (!mayCopy(source)) return;
    if (this.unreportedSystemNamespaces.delete(namespace))
      report('system-namespace', { resource: source, effect: `objects like this one are copied into "${namespace}"` });
    const node = isContext(source) ? withoutNewOverrides(this.run, source, plain, existing) : plain;
    if (!existing) this.create(source, namespace, node);
    else if (!equal(existing.node, node)) existing.replace(node);
  }

  private create(source: Resource, namespace: string, node: Mapping): void {
    const { add, report } = this.run;
    const copy = withoutOptIn(this.run, this.router, source, node);
    if (!copy) {
      report('copy-would-fail', { resource: source, namespace });
      return;
    }
    add(copy, pathOfCopy(source, namespace));
    this.created++;
    const type = formatTypeName(source);
    const sideEffect = this.createdTypes.has(type) ? undefined : SIDE_EFFECTS.get(type);
    this.createdTypes.add(type);
    if (sideEffect !== undefined) report(sideEffect, { resource: source });
  }

  /** Deletes the copies that nothing calls for, where that is certain. */
  prune(modes: Modes, absence: Absence): void {
    const { placements } = this.distribution;
    // Of several copies with one identity, `write` has taken the first.
    const surplus = [...this.ours].flatMap(([key, copies]) => (placements.has(key) ? copies.slice(1) : copies));
    for (const copy of surplus) {
      if (!this.mayDelete(copy, modes, absence)) continue;
      this.run.drop(copy);
      this.dropped.add(copy);
    }
  }

  /** A surplus copy stays if its type is ignored, or if its source is frozen, may be elsewhere or may still reach it. */
  private mayDelete(copy: Resource, modes: Modes, absence: Absence): boolean {
    const { placements, undecided, frozen } = this.distribution;
    const mode = modes.get(formatTypeName(copy)) ?? 'ignore';
    if (mode === 'ignore') return false;
    const [source] = this.theirs.get(keyIn(copy.label(INHERITED_FROM) ?? '', copy)) ?? [];
    if ((source && frozen.has(source)) || !this.mayChange(source ?? standInFor(copy), copy)) return false;

    const key = keyIn(copy.namespace, copy);
    const isDuplicate = placements.has(key);
    if (mode === 'remove' || isDuplicate) return true;
    if (undecided.has(key)) return false;
    return absence.allowsDeleting(copy, { sourceIsHere: source !== undefined });
  }
}

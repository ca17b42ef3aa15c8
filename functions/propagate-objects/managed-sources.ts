/** Reads the labels or annotations that HNC's objects ask for on a Namespace and its descendants. */
import { groupBy, memoized, type Resource, some } from '../../lib/krm';
import { fitsInLabel, isMetadataKey } from '../../lib/kube/label-selector';
import { child, entriesOf, isAbsent, type Node, type Path, Sequence, textIn, textOf } from '../../lib/yaml';
import { isNamespace } from './hnc';
import { isReserved } from './keys';
import type { Run } from './messages';
import { configuredBy, HIERARCHY, isAnchor, isHierarchyConfiguration, type NamespaceTree } from './tree';

export type MetadataField = 'labels' | 'annotations';

const SETTINGS = { labels: 'managedLabels', annotations: 'managedAnnotations' } as const;

export interface ManagedKey {
  readonly key: string;
  readonly value: string;
  readonly source: Resource;
  /** The namespace that the source is in, or that it is. */
  readonly from: string;
}

/** What some sources ask for. Of two entries with one key, the later wins. */
interface ManagedKeyList {
  readonly entries: readonly ManagedKey[];
  /** False if a source is withheld or partly unreadable, so that a key which is missing here may still be wanted. */
  readonly areComplete: boolean;
}

const NOTHING: ManagedKeyList = { entries: [], areComplete: true };
const UNKNOWN: ManagedKeyList = { entries: [], areComplete: false };

function joined(all: readonly ManagedKeyList[]): ManagedKeyList {
  return { entries: all.flatMap(({ entries }) => entries), areComplete: all.every((each) => each.areComplete) };
}

function isMisnamed(source: Resource): boolean {
  return isHierarchyConfiguration(source) && source.name !== HIERARCHY;
}

function wildcardPattern(pattern: string): RegExp {
  // The schema lets through no other character that is special in a regular expression.
  return new RegExp(`^${pattern.replaceAll('.', '\\.').replace(/\*+/g, '.*')}$`);
}

export class ManagedSources {
  private readonly patterns: readonly RegExp[];
  /** What the sources state, by the namespace that each is about. */
  private readonly stated = new Map<string, ManagedKeyList>();
  /** The part of that which the settings and exclusions allow. */
  private readonly allowed = new Map<string, ManagedKeyList>();
  private readonly ofExternalRoot = memoized((root: Resource) => this.readExternalRoot(root));

  constructor(
    private readonly run: Run,
    private readonly tree: NamespaceTree,
    private readonly field: MetadataField,
  ) {
    const { items, settings } = run;
    this.patterns = (settings[SETTINGS[field]] ?? []).map(wildcardPattern);
    // An anchor wins over the HierarchyConfiguration of its namespace, so it comes later.
    const configs = [...items.filter(isHierarchyConfiguration), ...items.filter(isAnchor)];
    for (const [namespace, sources] of groupBy(configs, configuredBy)) {
      const specs = sources.map((source) => ({ source, keys: this.readSpec(source) }));
      const heeded = specs.filter(({ source }) => !isMisnamed(source));
      this.stated.set(namespace, joined(specs.map(({ keys }) => keys)));
      this.allowed.set(namespace, joined(heeded.map(({ source, keys }) => this.allowedOf(source, keys))));
    }
  }

  get isInUse(): boolean {
    return this.patterns.length > 0;
  }

  allows(key: string): boolean {
    return this.patterns.some((pattern) => pattern.test(key));
  }

  /** The namespace's own sources come first, since the highest ancestor wins. */
  allowedFor(namespace: string): ManagedKeyList {
    const all = this.tree.lineage(namespace).flatMap((each) => this.allowed.get(each) ?? []);
    const root = this.tree.externalRootOf(namespace);
    if (root) all.push(this.ofExternalRoot(root));
    return joined(all);
  }

  /** Every valid entry for the namespace, also those that do not get onto its Namespace. */
  statedFor(namespace: string): ManagedKeyList {
    return joined(this.tree.lineage(namespace).flatMap((each) => this.stated.get(each) ?? []));
  }

  /** The key and value of an entry, or what is wrong with it. */
  private readEntry(entry: Node): { key: string; value: string } | string {
    const key = textIn(entry, 'key');
    const value = isAbsent(child(entry, 'value')) ? '' : textIn(entry, 'value');
    if (key === undefined || value === undefined) return 'it needs a key and a value that are text';
    if (!isMetadataKey(key)) return `"${key}" is not a valid key`;
    if (this.field === 'labels' && !fitsInLabel(value)) return `the value of ${key} is not a valid label value`;
    return isReserved(key, value) ? `${key} is kept by a tool on each Namespace` : { key, value };
  }

  private readSpec(source: Resource): ManagedKeyList {
    const field = ['spec', this.field];
    const list = source.nodeAt(...field);
    if (isAbsent(list)) return NOTHING;
    // The tree has warned of it.
    if (isMisnamed(source)) return UNKNOWN;
    const warn = (at: Path, reason: string): void => {
      if (!this.run.isExcluded(source))
        this.run.report('unreadable-managed-key', { resource: source, field: at, reason });
    };
    if (!(list instanceof Sequence)) {
      warn(field, 'it must be a list of key and value');
      return UNKNOWN;
    }
    const entries = list.items.flatMap((item, position) => {
      const entry = this.readEntry(item);
      if (typeof entry !== 'string') return { ...entry, source, from: source.namespace };
      warn([...field, position], entry);
      return [];
    });
    return { entries, areComplete: entries.length === list.size };
  }

  private allowedOf(source: Resource, stated: ManagedKeyList): ManagedKeyList {
    if (stated === NOTHING) return NOTHING;
    if (this.run.isExcluded(source)) return UNKNOWN;
    const unlisted = stated.entries.map(({ key }) => key).filter((key) => !this.allows(key));
    if (unlisted.length > 0) {
      this.run.report('unmanaged-key', {
        resource: source,
        field: ['spec', this.field],
        keys: some(unlisted),
        setting: SETTINGS[this.field],
      });
    }
    return this.handedDownBy(source, stated);
  }

  /** As in HNC, an externally managed root hands down the allowed keys that it carries itself. */
  private readExternalRoot(root: Resource): ManagedKeyList {
    const carried = entriesOf(root.nodeAt('metadata', this.field))
      .map(([key, value]) => ({ key, value: textOf(value) ?? '', source: root, from: root.name }))
      .filter(({ key, value }) => !isReserved(key, value));
    return this.handedDownBy(root, { entries: carried, areComplete: true });
  }

  private handedDownBy(source: Resource, stated: ManagedKeyList): ManagedKeyList {
    const entries = stated.entries.filter(({ key }) => this.allows(key));
    const isWithheld = entries.length > 0 && !this.mayHandDown(source);
    return isWithheld ? UNKNOWN : { ...stated, entries };
  }

  /** If not, the user is told. */
  private mayHandDown(source: Resource): boolean {
    const crossesPackages = this.tree.crossesPackages(source, isNamespace(source) ? source.name : configuredBy(source));
    if (crossesPackages) this.run.report('other-package', { resource: source });
    return !crossesPackages && this.run.mayCopy(source);
  }
}

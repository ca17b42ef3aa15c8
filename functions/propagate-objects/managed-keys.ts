/**
 * Keeps HNC's managed labels or annotations on Namespaces. HNC owns every key that its flags allow, but these files are
 * also the user's. So a Namespace records which keys were written here, and only those are ever changed or removed.
 */
import { ANNOTATIONS, byText, type Resource, some, splitList } from '../../lib/krm';
import type { Absence } from './absence';
import { SYSTEM_NAMESPACES } from './hnc';
import { type MetadataField, type ManagedKey, ManagedSources } from './managed-sources';
import type { Run } from './messages';
import type { NamespaceTree } from './tree';

/** For each key that we wrote, the namespace of its source. */
type Origins = Map<string, string>;

/** The record reads `tier from org, owner from team`. */
const FROM = ' from ';

function parseRecord(record: string): Origins {
  const pairs = splitList(record).map((entry) => entry.split(FROM));
  return new Map(pairs.map(([key = '', from = '']) => [key, from]));
}

function formatRecord(origins: Origins): string {
  const entries = [...origins].map(([key, from]) => key + FROM + from);
  return entries.sort(byText).join(', ');
}

export class ManagedKeys {
  readonly sources: ManagedSources;
  private readonly recordPath: readonly string[];

  constructor(
    private readonly run: Run,
    private readonly tree: NamespaceTree,
    private readonly field: MetadataField,
  ) {
    this.sources = new ManagedSources(run, tree, field);
    this.recordPath = [...ANNOTATIONS, `krm-truce/managed-${field}`];
  }

  /** The entry that wins, for each allowed key. */
  wantedOn(namespace: string): Map<string, ManagedKey> {
    const entries = this.sources.isInUse ? this.sources.allowedFor(namespace).entries : [];
    return new Map(entries.map((entry) => [entry.key, entry]));
  }

  /** `missing` are the names of the namespaces that have no object to write on. */
  write(objects: Iterable<Resource>, missing: readonly string[], absence: Absence): void {
    if (!this.sources.isInUse) return;
    for (const object of objects) if (!this.tree.isExternal(object.name)) this.writeOn(object, absence);
    for (const namespace of missing) {
      const wanted = [...this.wantedOn(namespace).values()];
      const keys = some(wanted.map(({ key }) => key));
      if (wanted[0]) this.run.report('namespace-outside', { resource: wanted[0].source, namespace, keys });
    }
  }

  private writeOn(object: Resource, absence: Absence): void {
    const wanted = this.wantedOn(object.name);
    const origins = parseRecord(object.text(...this.recordPath) ?? '');
    const frozen = this.frozenKeys(object, origins, absence);
    const pathOf = (key: string): string[] => ['metadata', this.field, key];

    const toWrite: ManagedKey[] = [];
    for (const entry of wanted.values()) {
      const { key, value, source } = entry;
      if (frozen.has(key)) continue;
      const field = pathOf(key);
      if (origins.has(key) || !object.nodeAt(...field)) toWrite.push(entry);
      else if ((object.text(...field) ?? '') !== value)
        this.run.report('managed-key-conflict', { resource: object, field, source, sourceFile: source.file });
    }
    if (toWrite[0] && SYSTEM_NAMESPACES.includes(object.name)) {
      const effect = `managed ${this.field} (${some(toWrite.map(({ key }) => key))}) go on "${object.name}"`;
      this.run.report('system-namespace', { resource: toWrite[0].source, effect });
    }
    const gone = [...origins.keys()].filter((key) => !wanted.has(key) && !frozen.has(key));

    // The record goes first. Under kpt an object always has annotations, so only then do kpt and truce write new
    // `annotations` and `labels` in the same order.
    for (const { key, from } of toWrite) origins.set(key, from);
    for (const key of gone) origins.delete(key);
    if (origins.size > 0) object.set(this.recordPath, formatRecord(origins));
    else object.remove(this.recordPath);

    for (const { key, value } of toWrite) object.set(pathOf(key), value);
    object.remove(...gone.map(pathOf));
  }

  /** Our keys that stay as they are: those that the settings no longer allow, and those whose source may be out of sight. */
  private frozenKeys(object: Resource, origins: Origins, absence: Absence): Set<string> {
    const { entries, areComplete } = this.sources.allowedFor(object.name);
    const present = new Set(entries.map(({ key, from }) => key + FROM + from));
    const frozen = [...origins].filter(([key, from]) => {
      if (!this.sources.allows(key)) return true;
      if (present.has(key + FROM + from)) return false;
      return !areComplete || !absence.allowsRemovingKey(object, from);
    });
    return new Set(frozen.map(([key]) => key));
  }
}

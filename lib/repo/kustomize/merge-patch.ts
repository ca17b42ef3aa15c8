/** Strategic merge patches, closely enough to tell which fields they touch and what evidence is left afterwards. */
import { entriesOf, getIn, isAbsent, Mapping, type Node, removeIn, Sequence, textIn } from '../../yaml';
import { EACH, type FieldPattern } from '../../kube/field-pattern';
import { isBuiltin } from '../../kube/kinds';
import { KUSTOMIZE_MERGE_KEYS } from '../../kube/pairing';
import type { KustomizationEntry, Reference } from '../../kube/reference';
import { type BuildItem, withContent, withReferences } from './build-item';

const DIRECTIVE = '$patch';

/** These say which object is meant, and change nothing. */
const IDENTITY = [['apiVersion'], ['kind'], ['metadata', 'name'], ['metadata', 'namespace']];

class Merge {
  readonly references: Reference[] = [];

  constructor(
    private readonly entry: KustomizationEntry,
    /** Without a schema, kustomize replaces a list as a whole. */
    private readonly mergesLists: boolean,
  ) {}

  private note(pattern: FieldPattern, effect: Reference['effect']): void {
    this.references.push({ entry: this.entry, pattern, effect });
  }

  /** Undefined if the patch removes the value. */
  merge(current: Node | undefined, patch: Node, at: FieldPattern): Node | undefined {
    const directive = textIn(patch, DIRECTIVE);
    if (isAbsent(patch) || directive === 'delete') {
      this.note(at, 'removes');
      return undefined;
    }
    if (patch instanceof Mapping && directive !== 'replace') return this.mergeMaps(current, patch, at);
    const merged =
      patch instanceof Sequence && current instanceof Sequence ? this.mergeLists(current, patch, at) : undefined;
    if (merged) return merged;
    this.note(at, 'sets');
    return patch instanceof Mapping ? patch.filter((key) => key !== DIRECTIVE) : patch;
  }

  private mergeMaps(current: Node | undefined, patch: Mapping, at: FieldPattern): Mapping {
    const entries = new Map(entriesOf(current));
    for (const [key, value] of patch.entries().filter(([each]) => !each.startsWith('$'))) {
      const merged = this.merge(entries.get(key), value, [...at, key]);
      if (merged) entries.set(key, merged);
      else entries.delete(key);
    }
    return Mapping.of(entries);
  }

  /** Undefined if the list is replaced instead. Elements keep their positions, so that paths into the file still fit. */
  private mergeLists(current: Sequence, patch: Sequence, at: FieldPattern): Sequence | undefined {
    const key = KUSTOMIZE_MERGE_KEYS.find((each) =>
      patch.items.every((element) => textIn(element, each) !== undefined),
    );
    if (!this.mergesLists || key === undefined) return undefined;
    const items = [...current.items];
    for (const element of patch.items) {
      const found = items.findIndex((item) => textIn(item, key) === textIn(element, key));
      const position = found < 0 ? items.length : found;
      const merged = this.merge(items[position], element, [...at, EACH]);
      items.splice(position, 1, ...(merged ? [merged] : []));
    }
    return Sequence.of(items);
  }
}

export function applyMergePatch(object: BuildItem, patch: Node, entry: KustomizationEntry): BuildItem {
  if (textIn(patch, DIRECTIVE) === 'delete') return { ...object, isDeleted: true };
  const merge = new Merge(entry, isBuiltin(object.built));
  const merged = withContent(object, merge.merge(object.built.node, removeIn(patch, IDENTITY), []));
  // Even a patch that replaces everything keeps the object's identity.
  const keepsIdentity = IDENTITY.every(
    (path) => Boolean(getIn(merged.built.node, path)) === Boolean(object.built.nodeAt(...path)),
  );
  return withReferences(keepsIdentity ? merged : object, merge.references);
}

/**
 * Tells the list items that truce wrote into a syncer's object from the user's own. The syncers' schemas have no place
 * for a mark inside an entry, and formatters move or drop comments, so an annotation holds a digest of what each means.
 * An item that the user edits no longer fits its digest, and is theirs from then on.
 */
import { ANNOTATIONS, groupBy, type Resource, splitList } from '../../lib/krm';
import { fingerprint, isAbsent, Mapping, type Node, type Path, Sequence } from '../../lib/yaml';
import { sha256 } from '../../lib/kube/names';
import { messages } from './messages';

const WRITTEN = 'krm-truce/ignore-rules';

const DIGEST_LENGTH = 10;

function digestOf(item: Node): string {
  return sha256(fingerprint(item)).slice(0, DIGEST_LENGTH);
}

/** Only what differs is then rewritten in the old item's text. */
function asEditOf(old: Node, successor: Node): Node {
  return old instanceof Mapping && successor instanceof Mapping ? Mapping.of(successor.entries(), old) : successor;
}

export class WrittenItems {
  private readonly earlier: ReadonlySet<string>;
  private readonly current = new Set<string>();

  constructor(private readonly holder: Resource) {
    this.earlier = new Set(splitList(holder.annotation(WRITTEN) ?? ''));
  }

  private listAt(path: Path): Sequence | undefined {
    const list = this.holder.nodeAt(...path);
    if (list instanceof Sequence) return list;
    if (isAbsent(list)) return undefined;
    throw messages.failure('setting-is-no-list', { resource: this.holder, field: path });
  }

  writtenItems(path: Path): Node[] {
    return this.listAt(path)?.items.filter((item) => this.earlier.has(digestOf(item))) ?? [];
  }

  usersItems(path: Path): Node[] {
    return this.listAt(path)?.items.filter((item) => !this.earlier.has(digestOf(item))) ?? [];
  }

  /**
   * Puts `wanted` in the place of the items that were written before, and returns those that are new. Items that stay
   * keep their text, and one that the user already has is not repeated.
   * @param subjectOf What an item is about. One that takes over from another about the same gets its place and comments.
   */
  replace(path: Path, wanted: readonly Node[], subjectOf: (item: Node) => string = digestOf): Node[] {
    const list = this.listAt(path);
    const wantedByDigest = new Map(wanted.map((item) => [digestOf(item), item]));
    const old = list?.items.map((item) => ({ item, digest: digestOf(item) })) ?? [];
    const present = new Set(old.map(({ digest }) => digest));
    const added = [...wantedByDigest].flatMap(([digest, item]) => (present.has(digest) ? [] : item));
    for (const digest of wantedByDigest.keys()) {
      if (this.earlier.has(digest) || !present.has(digest)) this.current.add(digest);
    }

    const unplaced = groupBy(added, subjectOf);
    const inPlace = old.flatMap(({ item, digest }) => {
      if (!this.earlier.has(digest) || wantedByDigest.has(digest)) return item;
      const successor = unplaced.get(subjectOf(item))?.shift();
      return successor ? asEditOf(item, successor) : [];
    });
    const items = [...inPlace, ...[...unplaced.values()].flat()];
    if (items.length === 0 && old.length === 0) return [];
    this.holder.set(path, Sequence.of(items, list));
    this.holder.removeIfEmpty(path, { inside: path.slice(0, 1) });
    return added;
  }

  /** Records what `replace` has written or kept. Whatever else was written before is the user's from now on. */
  save(): void {
    const isUnchanged =
      this.current.size === this.earlier.size && [...this.current].every((each) => this.earlier.has(each));
    if (isUnchanged) return;
    const annotation = [...ANNOTATIONS, WRITTEN];
    if (this.current.size > 0) this.holder.set(annotation, [...this.current].sort().join(','));
    else this.holder.remove(annotation);
  }
}

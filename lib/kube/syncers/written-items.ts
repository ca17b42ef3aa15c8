/**
 * Tells the list items that truce wrote into a syncer's object from the user's own. The syncers' schemas have no place
 * for a mark inside an entry, and formatters move or drop comments, so an annotation holds a digest of what each means.
 * An item that the user edits no longer fits its digest, and is theirs from then on.
 */
import { ANNOTATIONS, type Resource, splitList } from '../../krm';
import { fingerprint, isAbsent, type Node, type Path, Sequence } from '../../yaml';
import { sha256 } from '../names';
import { messages } from './messages';

const WRITTEN = 'krm-truce/ignore-rules';

const DIGEST_LENGTH = 10;

function digestOf(item: Node): string {
  return sha256(fingerprint(item)).slice(0, DIGEST_LENGTH);
}

export class WrittenItems {
  private readonly earlier: ReadonlySet<string>;
  private readonly current = new Set<string>();

  constructor(private readonly holder: Resource) {
    this.earlier = new Set(splitList(holder.annotation(WRITTEN) ?? ''));
  }

  private listAt(path: Path): Sequence | undefined {
    const list = this.holder.get(...path);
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
   */
  replace(path: Path, wanted: readonly Node[]): Node[] {
    const list = this.listAt(path);
    const wantedByDigest = new Map(wanted.map((item) => [digestOf(item), item]));
    const kept: Node[] = [];
    const missing = new Map(wantedByDigest);
    for (const item of list?.items ?? []) {
      const digest = digestOf(item);
      const isOurs = this.earlier.has(digest);
      if (isOurs && !wantedByDigest.has(digest)) continue;
      if (isOurs) this.current.add(digest);
      missing.delete(digest);
      kept.push(item);
    }
    for (const digest of missing.keys()) this.current.add(digest);

    const items = [...kept, ...missing.values()];
    if (items.length > 0) this.holder.set(path, Sequence.of(items, list));
    else if (list && list.size > 0) this.holder.remove(path);
    return [...missing.values()];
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

/** Compares a wanted value with the text, in document order, and collects the splices that make the text mean it. */
import { alignItems } from './align';
import { Anchors, keepingAnchor } from './anchors';
import { chompLastScalar, editBlock, insertAfter } from './block';
import { markRemoved } from './comments';
import { type Addition, type Entry, isBarePair, placeAdditions, readEntries } from './entry';
import { extentOf, textOfExtent } from './extent';
import { editFlow } from './flow';
import { column } from './lines';
import { isReadFrom, latestAmendments, Mapping, type Node, originOf, readNode, Sequence } from './node';
import type { NewEntry } from './render';
import { replaceNode, writeOutKey } from './replace';
import { Form, NONE, type ScannedText, Trait } from './source';
import { inTextOrder, removedBy, type Splice } from './splice';
import { equal } from './value';
import { missingKeys, readWrittenMap, type WrittenMap } from './written-map';

export class Patcher {
  private readonly anchors: Anchors;

  /**
   * @param expand Sees the value of each alias that is written out, and may change it.
   * @param splices Receives the splices, those of inner nodes before those of outer ones.
   * @param aliasesFollow Lets an edit to an anchored node reach its aliases, as one by hand does.
   */
  constructor(
    private readonly source: ScannedText,
    private readonly expand: (aliased: Node) => Node,
    private readonly splices: Splice[],
    private readonly aliasesFollow = false,
  ) {
    this.anchors = new Anchors(source);
  }

  /**
   * Makes the text of a node mean `wanted`.
   * @param slot The entry whose value the node is. It is looked up if it is needed and not given.
   */
  patch(at: number, wanted: Node, slot?: Entry): void {
    const { source } = this;
    const form = source.form(at);
    if (form === Form.Alias) {
      if (this.anchors.isStaleAlias(at) || !this.means(at, wanted)) this.replace(at, this.expand(wanted), slot);
      return;
    }
    if (isReadFrom(wanted, source, at) && !this.anchors.mayHoldStaleAlias(at)) return;
    const origin = originOf(wanted);
    if (
      origin !== wanted &&
      origin.source === source &&
      origin.at === at &&
      wanted instanceof Mapping &&
      wanted.source
    ) {
      this.putBack(at, wanted.source, wanted);
      return;
    }
    if (!this.aliasesFollow && this.anchors.mayBeAliased(at) && !this.means(at, wanted)) this.anchors.break(at);

    if (form === Form.Mapping && wanted instanceof Mapping && !isBarePair(source, at)) {
      if (this.canAmend(at, wanted)) this.amend(at, wanted);
      else this.patchMapping(at, wanted, slot);
    } else if (form === Form.Sequence && wanted instanceof Sequence) {
      this.patchSequence(at, wanted, slot);
    } else if (this.anchors.holdsStaleAlias(at) || !this.means(at, wanted)) {
      this.replace(at, wanted, slot);
    }
  }

  /** The text of the object at `at` alone, changed to mean `wanted`. */
  static ownText(source: ScannedText, at: number, wanted: Node, expand: (aliased: Node) => Node): string {
    const edits: Splice[] = [];
    const patcher = new Patcher(source, expand, edits);
    patcher.anchors.breakAllAbove(at);
    patcher.patch(at, wanted);
    const chomp = extentOf(source, at).end === source.text.length ? chompLastScalar(source) : undefined;
    if (chomp && !removedBy(inTextOrder(edits))(chomp.start)) edits.push(chomp);
    return textOfExtent(source, at, edits);
  }

  /** An excerpt may differ from the text that it was cut from in more than values, so all of its text goes back. */
  private putBack(at: number, excerpt: ScannedText, wanted: Node): void {
    const { source } = this;
    const { start, end, filledEnd } = extentOf(source, at);
    const text = Patcher.ownText(excerpt, 0, wanted, this.expand).slice(column(source.text, start));
    this.anchors.breakAll(at, source.next(at));
    // What is added after the object goes before its blank lines.
    const kept = text.endsWith(source.text.slice(filledEnd, end)) ? end - filledEnd : 0;
    this.splices.push({ start, end: end - kept, text: text.slice(0, text.length - kept) });
  }

  private means(at: number, wanted: Node): boolean {
    return equal(readNode(this.source, at), wanted);
  }

  /** Whether this is a block map without aliases that has only had keys set. */
  private canAmend(at: number, wanted: Mapping): boolean {
    const { source } = this;
    const onlyHadKeysSet = wanted.amendment !== undefined && wanted.source === source && wanted.at === at;
    return onlyHadKeysSet && !source.has(at, Trait.Flow) && !source.has(at, Trait.Aliases);
  }

  /** The short way through a map, which looks only at the keys that were set. */
  private amend(at: number, wanted: Mapping): void {
    const { source } = this;
    const added: NewEntry[] = [];
    for (const amendment of latestAmendments(wanted.amendment)) {
      const old = source.findValue(at, amendment.key);
      if (old === NONE) added.push(amendment);
      else this.patch(old, amendment.value);
    }
    if (added.length > 0) this.splices.push(insertAfter(source, at, source.end(at), added));
  }

  private patchMapping(at: number, wanted: Mapping, slot: Entry | undefined): void {
    const map = readWrittenMap(this.source, at);
    const sharesNothing = map.merges.size === 0 && !wanted.keys.some((key) => map.own.has(key));
    if (sharesNothing) {
      this.rewrite(at, wanted, slot);
      return;
    }
    for (const entry of map.entries) {
      if (!map.merges.has(entry)) this.patchOwnEntry(entry, map, wanted);
      else if (this.mustWriteOut(entry, map, wanted)) this.remove(entry, wanted);
    }
    if (map.entries.every((entry) => entry.removed)) this.replace(at, this.expand(wanted), slot);
    else this.edit(at, map.entries, missingKeys(map, wanted, this.expand));
  }

  private patchOwnEntry(entry: Entry, map: WrittenMap, wanted: Mapping): void {
    const { source } = this;
    const key = source.keyText(entry.key);
    const value = wanted.get(key);
    if (!value) {
      this.remove(entry, wanted);
      return;
    }
    if (this.anchors.holdsStaleAlias(entry.key)) this.splices.push(writeOutKey(source, entry.key));
    // Of duplicate keys only the last counts, so the others keep their values.
    const isOverridden = map.own.get(key) !== entry;
    this.patch(entry.value, isOverridden ? readNode(source, entry.value) : value, entry);
  }

  /**
   * A merge gives way to the keys that it stood for if it would bring back a removed key or bring in an edit. So do
   * several merges in one map, since parsers differ on which of them wins.
   */
  private mustWriteOut(merge: Entry, { merges, inherited }: WrittenMap, wanted: Mapping): boolean {
    const bringsBackRemovedKey = inherited.keys.some((key) => !wanted.get(key));
    return merges.size > 1 || bringsBackRemovedKey || this.anchors.holdsStaleAlias(merge.value);
  }

  private patchSequence(at: number, wanted: Sequence, slot: Entry | undefined): void {
    const entries = readEntries(this.source, at);
    const positions = alignItems(this.source, at, entries, wanted);
    if (positions.every((position) => position === NONE)) {
      this.rewrite(at, wanted, slot);
      return;
    }
    const additions: Addition[] = [];
    let previous: Entry | undefined;
    let nextPosition = 0;
    wanted.items.forEach((value, index) => {
      const position = positions[index] ?? NONE;
      const entry = position === NONE ? undefined : entries[position];
      if (!entry) {
        additions.push({ value, after: previous });
        return;
      }
      for (const skipped of entries.slice(nextPosition, position)) this.remove(skipped, wanted);
      this.patch(entry.value, value, entry);
      previous = entry;
      nextPosition = position + 1;
    });
    for (const skipped of entries.slice(nextPosition)) this.remove(skipped, wanted);
    this.edit(at, entries, additions);
  }

  /** Makes the splices for the removed and the added entries of a collection that keeps some of its entries. */
  private edit(collection: number, entries: readonly Entry[], additions: readonly Addition[]): void {
    if (additions.length === 0 && !entries.some((entry) => entry.removed)) return;
    const editCollection = this.source.has(collection, Trait.Flow) ? editFlow : editBlock;
    const edit = placeAdditions(collection, entries, additions);
    for (const splice of editCollection(this.source, edit)) this.splices.push(splice);
  }

  /** Replaces a collection none of whose entries stay, unless it was empty and stays so. */
  private rewrite(at: number, wanted: Mapping | Sequence, slot: Entry | undefined): void {
    if (wanted.size > 0 || this.source.hasChildren(at)) this.replace(at, wanted, slot);
  }

  private replace(at: number, wanted: Node, slot: Entry | undefined): void {
    this.anchors.breakAll(at, this.source.next(at));
    const splices = replaceNode(this.source, at, wanted, slot);
    for (const splice of this.aliasesFollow ? keepingAnchor(this.source, at, splices) : splices)
      this.splices.push(splice);
  }

  /**
   * Marks an entry, for `edit` to delete.
   * @param wanted What becomes of the collection that holds it.
   */
  private remove(entry: Entry, wanted: Node): void {
    markRemoved(this.source, entry, wanted);
    const firstNode = entry.key === NONE ? entry.value : entry.key;
    this.anchors.breakAll(firstNode, this.source.next(entry.value));
  }
}

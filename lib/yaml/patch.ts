/**
 * Compares a wanted value with the text, in document order, and collects the splices that make the text mean it.
 * An alias whose anchor changes or goes is stale. It is written out, so that an edit never reaches a second place.
 */
import { alignItems } from './align';
import { editBlock, insertAfter, replaceInBlock } from './block';
import { commentsLeftBy, commentText, ownComments } from './comments';
import { Additions, type Entry, entryOf, isBarePair, readEntries } from './entry';
import { appendInBrackets, editFlow, replaceInFlow } from './flow';
import { indentation, lineBreak } from './lines';
import {
  entriesOf,
  isReadFrom,
  latestAmendments,
  Mapping,
  mergedMaps,
  type Node,
  readNode,
  Scalar,
  Sequence,
  SpelledString,
} from './node';
import { documentLines, flowValue, type Member, membersOf, onOneLine } from './render';
import { doubleQuoted, singleQuoted } from './scalar';
import { Form, NONE, type Source, Trait } from './source';
import type { Splice } from './splice';
import { blockStyle, flowStyle } from './style';
import { equal } from './value';

/** A map as it stands in the text. */
interface WrittenMap {
  readonly entries: readonly Entry[];
  /** The entries that are no merges, by their key. Of duplicates, the last. */
  readonly own: ReadonlyMap<string, Entry>;
  /** The `<<` entries. */
  readonly merges: ReadonlySet<Entry>;
  /** The keys and values that the merges bring in. */
  readonly inherited: Mapping;
}

export class Patcher {
  /** Anchored nodes that no longer say what their aliases meant. */
  private readonly brokenAnchors = new Set<number>();

  /**
   * @param expand Sees the value of each alias that is written out, and may change it.
   * @param splices Receives the splices, those of inner nodes before those of outer ones.
   */
  constructor(
    private readonly source: Source,
    private readonly expand: (aliased: Node) => Node,
    private readonly splices: Splice[],
  ) {}

  /**
   * Makes the text of a node mean `wanted`.
   * @param slot The entry whose value the node is. It is looked up if it is needed and not given.
   */
  patch(at: number, wanted: Node, slot?: Entry): void {
    const { source } = this;
    const form = source.form(at);
    if (form === Form.Alias) {
      if (this.isStaleAlias(at) || !this.means(at, wanted)) this.replace(at, this.expand(wanted), slot);
      return;
    }
    const mayHoldStaleAlias = this.brokenAnchors.size > 0 && source.has(at, Trait.Aliases);
    if (isReadFrom(wanted, source, at) && !mayHoldStaleAlias) return;
    if (this.mayBeAliased(at) && !this.means(at, wanted)) this.brokenAnchors.add(at);

    if (form === Form.Mapping && wanted instanceof Mapping && !isBarePair(source, at)) {
      if (this.canAmend(at, wanted)) this.amend(at, wanted);
      else this.patchMapping(at, wanted, slot);
    } else if (form === Form.Sequence && wanted instanceof Sequence) {
      this.patchSequence(at, wanted, slot);
    } else if (this.holdsStaleAlias(at) || !this.means(at, wanted)) {
      this.replace(at, wanted, slot);
    }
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
    const added: Member[] = [];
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
    else this.edit(at, map.entries, this.missingKeys(map, wanted));
  }

  private patchOwnEntry(entry: Entry, map: WrittenMap, wanted: Mapping): void {
    const { source } = this;
    const key = source.keyText(entry.key);
    const value = wanted.get(key);
    if (!value) {
      this.remove(entry, wanted);
      return;
    }
    if (this.holdsStaleAlias(entry.key)) this.writeOutKey(entry.key);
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
    return merges.size > 1 || bringsBackRemovedKey || this.holdsStaleAlias(merge.value);
  }

  /** The wanted keys that the entries which stay do not provide, each placed after the key that comes before it. */
  private missingKeys({ entries, own, merges, inherited }: WrittenMap, wanted: Mapping): Additions {
    const additions = new Additions();
    const removedMerge = [...merges].find((merge) => merge.removed);
    if (removedMerge) {
      const onceInherited = wanted.filter((key) => !own.has(key) && inherited.get(key) !== undefined);
      for (const [key, value] of entriesOf(this.expand(onceInherited))) {
        additions.after(removedMerge, { key, value, owner: wanted });
      }
    }

    const lastOwnPosition = wanted.keys.findLastIndex((key) => own.has(key));
    let previous: Entry | undefined;
    wanted.entries().forEach(([key, value], position) => {
      if (own.has(key)) {
        previous = own.get(key);
        return;
      }
      const isProvided = removedMerge ? inherited.get(key) !== undefined : equal(value, inherited.get(key));
      if (isProvided) return;
      // Some parsers let a merge override the keys before it, so in a map with a merge new keys go last.
      const goesLast = position > lastOwnPosition || merges.size > 0;
      additions.after(goesLast ? entries.at(-1) : previous, { key, value, owner: wanted });
    });
    return additions;
  }

  private patchSequence(at: number, wanted: Sequence, slot: Entry | undefined): void {
    const entries = readEntries(this.source, at);
    const positions = alignItems(this.source, at, entries, wanted);
    if (positions.every((position) => position === NONE)) {
      this.rewrite(at, wanted, slot);
      return;
    }
    const additions = new Additions();
    let previous: Entry | undefined;
    let nextPosition = 0;
    wanted.items.forEach((value, index) => {
      const position = positions[index] ?? NONE;
      const entry = position === NONE ? undefined : entries[position];
      if (!entry) {
        additions.after(previous, { value });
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
  private edit(collection: number, entries: readonly Entry[], additions: Additions): void {
    if (additions.isEmpty && !entries.some((entry) => entry.removed)) return;
    const editCollection = this.source.has(collection, Trait.Flow) ? editFlow : editBlock;
    for (const splice of editCollection(this.source, additions.plan(collection, entries))) this.splices.push(splice);
  }

  /** Replaces a collection none of whose entries stay, unless it was empty and stays so. */
  private rewrite(at: number, wanted: Mapping | Sequence, slot: Entry | undefined): void {
    if (wanted.size > 0 || this.source.hasChildren(at)) this.replace(at, wanted, slot);
  }

  /** Writes `wanted` as new text in place of a node. Only a document's root has no slot. */
  private replace(at: number, wanted: Node, slot = entryOf(this.source, at)): void {
    const { source } = this;
    this.breakAnchors(at, source.next(at));
    if (!(wanted instanceof Scalar) && bracketsHoldComments(source, at, wanted)) {
      this.refill(at, wanted);
      return;
    }
    const value = keepQuotes(source, at, wanted);
    // `{}` and `[]` are the only way to write an empty collection, so they say nothing about the author's style.
    const authorChoseBrackets = source.has(at, Trait.Flow) && (!slot || source.hasChildren(at));
    const keepsBrackets = authorChoseBrackets && !(wanted instanceof Scalar);
    const isInsideBrackets = source.has(source.parent(at), Trait.Flow);
    if (keepsBrackets || isInsideBrackets) this.splices.push(replaceInFlow(source, at, value, slot));
    else if (slot) this.splices.push(...replaceInBlock(source, slot, value));
    else this.replaceRoot(at, value);
  }

  /** Exchanges all the entries between two brackets, and leaves the rest of the text there. */
  private refill(collection: number, wanted: Mapping | Sequence): void {
    const entries = readEntries(this.source, collection);
    for (const entry of entries) this.remove(entry, wanted);
    this.edit(collection, entries, new Additions());
    this.splices.push(appendInBrackets(this.source, collection, membersOf(wanted)));
  }

  private replaceRoot(at: number, value: Node): void {
    const { source } = this;
    const start = source.outerStart(at);
    const end = source.end(at);
    const style = blockStyle(source, at, end);
    // A comment on the last line would become part of a block scalar.
    const blockScalars = style.blockScalars && source.text[end] !== '#';
    const lines = documentLines(value, { indent: style.indent, listIndent: style.listIndent, blockScalars });
    const newLine = lineBreak(source.text, end) + indentation(source.text, start);
    const comments = ownComments(source, at, value, start, end).map((comment) => commentText(source.text, comment));
    this.splices.push({ start, end, text: [...comments, ...lines].join(newLine) });
  }

  private writeOutKey(at: number): void {
    const { source } = this;
    const text = flowValue(readNode(source, at), onOneLine(flowStyle(source, at))).join('');
    this.splices.push({ start: source.outerStart(at), end: source.end(at), text });
  }

  /**
   * Marks an entry, for `edit` to delete.
   * @param wanted What becomes of the collection that holds it.
   */
  private remove(entry: Entry, wanted: Node): void {
    const { source } = this;
    entry.removed = true;
    entry.leftComments = commentsLeftBy(source, entry, wanted).map((comment) => commentText(source.text, comment));
    const firstNode = entry.key === NONE ? entry.value : entry.key;
    this.breakAnchors(firstNode, source.next(entry.value));
  }

  private mayBeAliased(at: number): boolean {
    return this.source.aliasTargets.size > 0 && this.source.properties.has(at);
  }

  /** Notes the anchors among the nodes from `from` up to `to`, whose text goes. */
  private breakAnchors(from: number, to: number): void {
    if (this.source.aliasTargets.size === 0) return;
    for (let node = from; node < to; node++) {
      if (this.mayBeAliased(node)) this.brokenAnchors.add(node);
    }
  }

  private isStaleAlias(at: number): boolean {
    return this.source.form(at) === Form.Alias && this.brokenAnchors.has(this.source.resolve(at));
  }

  private holdsStaleAlias(at: number): boolean {
    const { source } = this;
    if (!source.has(at, Trait.Aliases)) return false;
    for (let node = at; node < source.next(at); node++) {
      if (this.isStaleAlias(node)) return true;
    }
    return false;
  }
}

function readWrittenMap(source: Source, at: number): WrittenMap {
  const entries = readEntries(source, at);
  const own = new Map<string, Entry>();
  const merges = new Set<Entry>();
  for (const entry of entries) {
    if (mergedMaps(source, entry.key)) merges.add(entry);
    else own.set(source.keyText(entry.key), entry);
  }
  const merged = [...merges].flatMap(({ key }) => mergedMaps(source, key) ?? []);
  // The first merged map that has a key wins, while in `Mapping.of` the last pair does.
  const inherited = Mapping.of(merged.flatMap((map) => map.entries()).reverse());
  return { entries, own, merges, inherited };
}

/** Whether the node has brackets that fit `wanted`, and comments of its own between them. */
function bracketsHoldComments(source: Source, at: number, wanted: Mapping | Sequence): boolean {
  const bracket = wanted instanceof Mapping ? '{' : '[';
  const start = source.start(at);
  const bracketsFit = source.has(at, Trait.Flow) && source.text[start] === bracket;
  return bracketsFit && ownComments(source, at, wanted, start, source.end(at)).length > 0;
}

const PRINTABLE_ASCII = /^[ -~]*$/;

/** A new string in place of a quoted one is quoted the same way. */
function keepQuotes(source: Source, at: number, wanted: Node): Node {
  const isNewString = wanted instanceof Scalar && !wanted.implicit && !wanted.source;
  if (source.form(at) !== Form.Quoted || !isNewString || !PRINTABLE_ASCII.test(wanted.text)) return wanted;
  const quote = source.text[source.start(at)] === "'" ? singleQuoted : doubleQuoted;
  return new SpelledString(wanted.text, quote(wanted.text));
}

/**
 * Compares a wanted value with the text, in document order, and collects the splices that make the text mean it.
 * An alias whose anchor changes or goes is written out, so that an edit never reaches a second place.
 */
import { alignItems } from './align';
import { editBlock, insertAfter, replaceInBlock } from './block';
import { Additions, type Entry, entryOf, readEntries, type Splice } from './entry';
import { editFlow, replaceInFlow } from './flow';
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
import { documentLines, flowValue, type Member } from './render';
import { doubleQuoted } from './scalar';
import { Form, NONE, type Source, Trait } from './source';
import { blockStyle, flowStyle } from './style';
import { equal } from './value';

export class Patcher {
  readonly splices: Splice[] = [];
  /** Anchored nodes that no longer say what their aliases meant. */
  private readonly broken = new Set<number>();

  constructor(
    private readonly source: Source,
    private readonly expand: (aliased: Node) => Node,
  ) {}

  patch(at: number, wanted: Node, entry?: Entry): void {
    const { source } = this;
    const form = source.form(at);
    if (form === Form.Alias) {
      const stale = this.broken.has(source.resolve(at)) || !equal(readNode(source, at), wanted);
      if (stale) this.replace(at, this.expand(wanted), entry);
      return;
    }
    if (isReadFrom(wanted, source, at) && (this.broken.size === 0 || !source.has(at, Trait.Aliases))) return;

    const { aliasTargets } = source;
    if (aliasTargets.size > 0 && source.properties.has(at) && !equal(readNode(source, at), wanted)) this.broken.add(at);
    if (form === Form.Mapping && wanted instanceof Mapping && !isBarePair(source, at)) {
      if (!this.amend(at, wanted)) this.patchMapping(at, wanted, entry);
    } else if (form === Form.Sequence && wanted instanceof Sequence) this.patchSequence(at, wanted, entry);
    else if (this.holdsStaleAlias(at) || !equal(readNode(source, at), wanted)) this.replace(at, wanted, entry);
  }

  /** The short way for a block map that has only had keys set: the other entries need no look. */
  private amend(at: number, wanted: Mapping): boolean {
    const { source } = this;
    if (!wanted.amendment || wanted.source !== source || wanted.at !== at) return false;
    if (source.has(at, Trait.Flow) || source.has(at, Trait.Aliases)) return false;
    const added: Member[] = [];
    for (const amendment of latestAmendments(wanted.amendment)) {
      const old = source.findValue(at, amendment.key);
      if (old === NONE) added.push(amendment);
      else this.patch(old, amendment.value);
    }
    if (added.length > 0) this.splices.push(insertAfter(source, at, source.end(at), added));
    return true;
  }

  private patchMapping(at: number, wanted: Mapping, slot: Entry | undefined): void {
    const { source } = this;
    const entries = readEntries(source, at);
    const merges = new Set(entries.filter(({ key }) => mergedMaps(source, key)));
    const own = new Map(
      entries.flatMap((entry) => (merges.has(entry) ? [] : [[source.keyText(entry.key), entry] as const])),
    );
    const lastOwn = wanted.keys.findLastIndex((key) => own.has(key));
    if (merges.size === 0 && lastOwn === NONE) {
      this.rewrite(at, wanted, slot);
      return;
    }

    const merged = [...merges].flatMap(({ key }) => mergedMaps(source, key) ?? []);
    const inherited = Mapping.of(merged.flatMap((map) => map.entries()).reverse());
    // A merge that would bring back a removed key, or bring in an edit, gives way to the keys that it stood for.
    let writtenOut = merges.size > 1 || inherited.keys.some((key) => !wanted.get(key));
    for (const entry of entries) {
      if (merges.has(entry)) {
        writtenOut ||= this.holdsStaleAlias(entry.value);
        if (writtenOut) this.remove(entry);
        continue;
      }
      const key = source.keyText(entry.key);
      const value = wanted.get(key);
      if (!value) this.remove(entry);
      else {
        if (this.holdsStaleAlias(entry.key)) this.replaceKey(entry.key);
        this.patch(entry.value, own.get(key) === entry ? value : readNode(source, entry.value), entry);
      }
    }

    const added = new Additions();
    if (writtenOut) {
      const [merge] = merges;
      const replacement = this.expand(wanted.filter((key) => !own.has(key) && inherited.get(key) !== undefined));
      for (const [key, value] of entriesOf(replacement)) added.after(merge, { key, value, owner: wanted });
    }
    let previous: Entry | undefined;
    wanted.entries().forEach(([key, value], position) => {
      if (own.has(key)) previous = own.get(key);
      else if (writtenOut ? !inherited.get(key) : !equal(value, inherited.get(key))) {
        // Some parsers let a merge override the keys before it.
        added.after(position > lastOwn || merges.size > 0 ? entries.at(-1) : previous, { key, value, owner: wanted });
      }
    });
    if (entries.some((entry) => !entry.removed)) this.edit(at, entries, added);
    else this.replace(at, this.expand(wanted), slot);
  }

  private patchSequence(at: number, wanted: Sequence, slot: Entry | undefined): void {
    const entries = readEntries(this.source, at);
    const positions = alignItems(this.source, at, entries, wanted);
    if (positions.every((position) => position === NONE)) {
      this.rewrite(at, wanted, slot);
      return;
    }
    const added = new Additions();
    let done = 0;
    wanted.items.forEach((value, index) => {
      const position = positions[index] ?? NONE;
      const entry = position === NONE ? undefined : entries[position];
      if (entry) {
        if (position > done) for (const skipped of entries.slice(done, position)) this.remove(skipped);
        this.patch(entry.value, value, entry);
        done = position + 1;
      } else added.after(done > 0 ? entries[done - 1] : undefined, { value });
    });
    for (const skipped of entries.slice(done)) this.remove(skipped);
    this.edit(at, entries, added);
  }

  private edit(collection: number, entries: readonly Entry[], added: Additions): void {
    if (added.isEmpty && !entries.some((entry) => entry.removed)) return;
    const edit = this.source.has(collection, Trait.Flow) ? editFlow : editBlock;
    this.collect(edit(this.source, added.plan(collection, entries)));
  }

  /** Replaces a collection none of whose entries stay. */
  private rewrite(at: number, wanted: Mapping | Sequence, entry: Entry | undefined): void {
    if (wanted.size > 0 || this.source.next(at) > at + 1) this.replace(at, wanted, entry);
  }

  private replace(at: number, wanted: Node, entry = entryOf(this.source, at)): void {
    const { source } = this;
    const { text } = source;
    this.discard(at, source.next(at));
    const value = keepQuotes(source, at, wanted);
    // `{}` and `[]` are the only way to write an empty collection, so they say nothing about the author's style.
    const wasFlow = source.has(at, Trait.Flow) && (!entry || source.next(at) > at + 1) && !(wanted instanceof Scalar);
    if (wasFlow || source.has(source.parent(at), Trait.Flow)) this.collect(replaceInFlow(source, at, value, entry));
    else if (entry) this.collect(replaceInBlock(source, entry, value));
    else {
      const [start, end] = [source.outerStart(at), source.end(at)];
      const lines = documentLines(value, blockStyle(source, at, end));
      this.splices.push({ start, end, text: lines.join(lineBreak(text, end) + indentation(text, start)) });
    }
  }

  private replaceKey(at: number): void {
    const { source } = this;
    const text = flowValue(readNode(source, at), { ...flowStyle(source, at), step: undefined }).join('');
    this.splices.push({ start: source.outerStart(at), end: source.end(at), text });
  }

  private remove(entry: Entry): void {
    entry.removed = true;
    this.discard(entry.key === NONE ? entry.value : entry.key, this.source.next(entry.value));
  }

  /** Notes the anchors among nodes whose text goes. */
  private discard(from: number, to: number): void {
    if (this.source.aliasTargets.size === 0) return;
    for (let node = from; node < to; node++) if (this.source.properties.has(node)) this.broken.add(node);
  }

  private holdsStaleAlias(at: number): boolean {
    const { source } = this;
    if (!source.has(at, Trait.Aliases)) return false;
    for (let node = at; node < source.next(at); node++) {
      if (source.form(node) === Form.Alias && this.broken.has(source.resolve(node))) return true;
    }
    return false;
  }

  private collect(splices: readonly Splice[]): void {
    for (const splice of splices) this.splices.push(splice);
  }
}

/** The map in `[a: b]`, which has no brackets to put more into. */
function isBarePair(source: Source, at: number): boolean {
  return source.has(at, Trait.Flow) && source.text[source.start(at)] !== '{';
}

/** A new string in place of a quoted one is quoted the same way. */
function keepQuotes(source: Source, at: number, wanted: Node): Node {
  if (source.form(at) !== Form.Quoted || !(wanted instanceof Scalar) || wanted.implicit || wanted.source) return wanted;
  if (!/^[ -~]*$/.test(wanted.text)) return wanted;
  const single = source.text[source.start(at)] === "'";
  const spelling = single ? `'${wanted.text.replaceAll("'", "''")}'` : doubleQuoted(wanted.text);
  return new SpelledString(wanted.text, spelling);
}

/** Builds a ScannedText from js-yaml's events, working out the offsets that they leave open and enforcing the limits. */
import {
  type AliasEvent,
  CHOMPING_MODE,
  COLLECTION_STYLE,
  EVENT_ID,
  type MappingEvent,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml';
import { parseInBatches } from './batches';
import { readCommonForms } from './common-forms';
import { YamlError } from './error';
import { MAX_ALIAS_GROWTH, MAX_DEPTH, MAX_ENTRIES, MAX_NODES, MIB, TOO_DEEP } from './limits';
import { lineEnd, nextLine, skipTrivia } from './lines';
import { Form, NONE, ScannedText, Trait } from './source';

/** How big a node is once its aliases are expanded. */
interface Extent {
  readonly length: number;
  readonly depth: number;
}

/** js-yaml gives -1 for an offset that does not apply. */
function hasProperties(event: ScalarEvent | MappingEvent | SequenceEvent): boolean {
  return event.anchorStart >= 0 || event.tagStart >= 0;
}

class Scanner {
  private readonly text: string;
  private readonly anchors = new Map<string, number>();
  private readonly extents = new Map<number, Extent>();
  /** The collection that is open. */
  private parent = NONE;
  private depth = 0;
  /** The end of the last token. */
  private cursor = 0;
  /** Added to an offset in the current batch, gives the offset in the text. */
  private shift = 0;
  /** How many characters the aliases so far stand for. */
  private aliasGrowth = 0;

  constructor(private readonly source: ScannedText) {
    this.text = source.text;
  }

  run(batchSize: number, takesShortCut: boolean): void {
    const shortCut = (offset: number): number => (takesShortCut ? this.shortCut(offset) : offset);
    for (const { start, events, shift } of parseInBatches(this.text, batchSize, shortCut)) {
      if (start > 0) this.source.cuts.push(start);
      this.shift = shift;
      for (const event of events) {
        if (event.type === EVENT_ID.SCALAR) this.scalar(event);
        else if (event.type === EVENT_ID.POP) this.close();
        else if (event.type === EVENT_ID.ALIAS) this.alias(event);
        else if (event.type === EVENT_ID.DOCUMENT) this.source.roots.push(this.source.size);
        else this.open(event);
      }
      this.checkSize();
    }
  }

  private shortCut(offset: number): number {
    const progress = readCommonForms(this.source, offset, this.parent);
    if (!progress) return offset;
    this.cursor = progress.cursor;
    this.checkSize();
    return progress.offset;
  }

  private checkSize(): void {
    const { source, text, cursor } = this;
    if (source.size > MAX_NODES) throw new YamlError(`more than ${MAX_NODES} keys and values`, text, cursor);
    if (source.roots.length > MAX_ENTRIES) throw new YamlError(`more than ${MAX_ENTRIES} documents`, text, cursor);
  }

  private add(form: Form, start: number, end: number): number {
    this.cursor = end;
    return this.source.append(form, start, end, this.parent);
  }

  /** Records the anchor and tag of the node that is added next. */
  private properties({ anchorStart, anchorEnd, tagStart, tagEnd }: ScalarEvent | MappingEvent | SequenceEvent): void {
    const { text, shift, source } = this;
    const anchor = anchorStart < 0 ? undefined : text.slice(anchorStart + shift, anchorEnd + shift);
    const tag = tagStart < 0 ? undefined : text.slice(tagStart + shift, tagEnd + shift);
    // They may come in either order. js-yaml counts the `!` as part of a tag, but not the `&` as part of an anchor.
    const ampersand = anchor === undefined ? Infinity : anchorStart - 1;
    const exclamationMark = tag === undefined ? Infinity : tagStart;
    const start = Math.min(ampersand, exclamationMark) + shift;
    source.properties.set(source.size, { start, tag });
    if (anchor !== undefined) this.anchors.set(anchor, source.size);
    this.cursor = Math.max(anchorEnd, tagEnd) + shift;
  }

  private scalar(event: ScalarEvent): void {
    if (hasProperties(event)) this.properties(event);
    const isEmpty = event.valueStart < 0;
    if (isEmpty) {
      const offset = hasProperties(event) ? this.cursor : this.emptyScalarOffset();
      this.add(Form.Plain, offset, offset);
      return;
    }
    // The event may be kept for decoding the scalar later, from the whole text.
    event.valueStart += this.shift;
    event.valueEnd += this.shift;
    const at = this.addScalar(event);
    // js-yaml calls a scalar fast if its value is just its text.
    if (!event.fast) this.source.markEncoded(at, event);
  }

  private addScalar(event: ScalarEvent): number {
    const { style, valueStart, valueEnd } = event;
    if (style === SCALAR_STYLE.PLAIN) return this.add(Form.Plain, valueStart, valueEnd);
    const isQuoted = style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED;
    // js-yaml's offsets leave the quotes out.
    return isQuoted ? this.add(Form.Quoted, valueStart - 1, valueEnd + 1) : this.addBlockScalar(event);
  }

  /** An empty scalar sits right after its colon or dash. */
  private emptyScalarOffset(): number {
    if (this.parent === NONE) return this.cursor;
    const indicator = skipTrivia(this.text, this.cursor);
    const expected = this.source.form(this.parent) === Form.Mapping ? ':' : '-';
    return this.text[indicator] === expected ? indicator + 1 : this.cursor;
  }

  /** A block scalar runs from its header to the end of the last line that counts towards its value. */
  private addBlockScalar({ valueStart, valueEnd, indent, chomping }: ScalarEvent): number {
    const { text } = this;
    // A colon or dash may stand between the last token and the header.
    let header = skipTrivia(text, this.cursor);
    while (header < valueStart && text[header] !== '|' && text[header] !== '>') header = skipTrivia(text, header + 1);
    let end = lineEnd(text, header);
    let line = valueStart;
    while (line < valueEnd) {
      const stop = lineEnd(text, line);
      const hasContent = indent >= 0 && stop - line > indent;
      if (hasContent || chomping === CHOMPING_MODE.KEEP) end = stop;
      line = nextLine(text, stop);
    }
    return this.add(Form.BlockScalar, header, end);
  }

  private open(event: MappingEvent | SequenceEvent): void {
    const { text, source } = this;
    const start = event.start + this.shift;
    this.depth++;
    if (this.depth > MAX_DEPTH) throw new YamlError(TOO_DEEP, text, start);
    if (hasProperties(event)) this.properties(event);
    const form = event.type === EVENT_ID.MAPPING ? Form.Mapping : Form.Sequence;
    const at = this.add(form, start, start);
    if (event.style === COLLECTION_STYLE.FLOW) {
      source.mark(at, Trait.Flow);
      const openingBracket = form === Form.Mapping ? '{' : '[';
      if (text[start] === openingBracket) this.cursor++;
      const startsWithQuotedKey = text[start] === '{' && text[skipTrivia(text, start + 1)] === '"';
      if (startsWithQuotedKey || source.has(this.parent, Trait.Json)) source.mark(at, Trait.Json);
    }
    this.parent = at;
  }

  /** Ends the open collection, or the document if none is open. */
  private close(): void {
    const { text, source, parent: at } = this;
    if (at === NONE) {
      this.anchors.clear();
      return;
    }
    if (source.has(at, Trait.Flow)) this.skipClosingBracket(at);
    source.close(at, this.cursor);
    const nodesInside = source.size - at;
    if (nodesInside > MAX_ENTRIES && source.countEntries(at) > MAX_ENTRIES) {
      throw new YamlError(`more than ${MAX_ENTRIES} entries in one map or list`, text, source.start(at));
    }
    this.parent = source.parent(at);
    this.depth--;
  }

  private skipClosingBracket(at: number): void {
    const { text, source } = this;
    // A trailing comma, or the indicators of an empty entry, may come first.
    let bracket = skipTrivia(text, this.cursor);
    while (/[,:?]/.test(text.charAt(bracket))) bracket = skipTrivia(text, bracket + 1);
    // The pair in `[a: b]` is a map without brackets of its own.
    const brackets = text.charAt(source.start(at)) + text.charAt(bracket);
    if (brackets === (source.form(at) === Form.Mapping ? '{}' : '[]')) this.cursor = bracket + 1;
  }

  private alias(event: AliasEvent): void {
    const { text, source } = this;
    const start = event.anchorStart + this.shift - '*'.length;
    const end = event.anchorEnd + this.shift;
    const name = text.slice(start + 1, end);
    const target = this.anchors.get(name);
    // The name is not repeated: it may be a password that lacks its quotes.
    if (target === undefined)
      throw new YamlError('this alias has no anchor before it; quote text that starts with *', text, start);
    for (let ancestor = this.parent; ancestor !== NONE; ancestor = source.parent(ancestor)) {
      if (ancestor === target) throw new YamlError(`the alias *${name} is inside its own anchor`, text, start);
      source.mark(ancestor, Trait.Aliases);
    }
    const at = this.add(Form.Alias, start, end);
    source.mark(at, Trait.Aliases);
    source.aliasTargets.set(at, target);

    const { length, depth } = this.extent(target);
    this.aliasGrowth += length;
    if (this.depth + depth > MAX_DEPTH) throw new YamlError(TOO_DEEP, text, start);
    if (this.aliasGrowth > MAX_ALIAS_GROWTH + text.length) {
      const reason = `aliases expand by more than ${MAX_ALIAS_GROWTH / MIB} MiB beyond the text's size`;
      throw new YamlError(reason, text, start);
    }
  }

  private extent(node: number): Extent {
    const { source } = this;
    const at = source.resolve(node);
    // A scalar counts with the comma or line break after it, so that even an empty one has a length.
    if (!source.isCollection(at)) return { length: source.end(at) - source.start(at) + 1, depth: 0 };
    const known = this.extents.get(at);
    if (known) return known;

    let length = '[]'.length;
    let innerDepth = 0;
    for (let child = at + 1; child < source.next(at); child = source.next(child)) {
      const inner = this.extent(child);
      length += inner.length;
      innerDepth = Math.max(innerDepth, inner.depth);
    }
    const extent = { length, depth: innerDepth + 1 };
    this.extents.set(at, extent);
    return extent;
  }
}

/**
 * Finds the nodes of a text. Throws a YamlError for text that cannot be read.
 * @param batchSize About how many characters to parse at a time.
 * @param takesShortCut False leaves even the common forms to js-yaml. Tests use that to see that the two agree.
 */
export function scan(text: string, batchSize: number, takesShortCut = true): ScannedText {
  const source = new ScannedText(text);
  new Scanner(source).run(batchSize, takesShortCut);
  // Maps were noted as they closed, inner before outer.
  source.unusualMaps.sort((a, b) => a - b);
  return source;
}

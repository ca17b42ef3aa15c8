/** Builds a Source from js-yaml's events, working out the offsets that they leave open and enforcing the limits. */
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
import { YamlError } from './error';
import { MAX_ALIAS_GROWTH, MAX_DEPTH, MAX_ENTRIES, MAX_NODES, TOO_DEEP } from './limits';
import { lineEnd, nextLine, skipTrivia } from './lines';
import { Form, NONE, Source, Trait } from './source';

/** How big a node is once its aliases are expanded. */
interface Extent {
  readonly length: number;
  readonly depth: number;
}

/** Beyond this many keys, an index is faster than a search. */
const MAX_SEARCHED_KEYS = 24;

function hasSimpleKeys(source: Source, map: number): boolean {
  const end = source.next(map);
  let count = 0;
  let lengths = 0;
  for (let key = map + 1; key < end; key = source.next(key + 1)) {
    const form = source.form(key);
    if (form > Form.Quoted || source.has(key, Trait.Encoded) || ++count > MAX_SEARCHED_KEYS) return false;
    const length = source.end(key) - source.start(key) - (form === Form.Quoted ? 2 : 0);
    if (length === 2 && source.isMergeKey(key)) return false;
    // Only keys of one length can be equal, which spares comparing most of them.
    if (lengths & (1 << length) && source.findValue(map, source.scalarText(key)) !== key + 1) return false;
    lengths |= 1 << length;
  }
  return true;
}

class Scanner {
  private readonly text: string;
  private readonly anchors = new Map<string, number>();
  private readonly extents = new Map<number, Extent>();
  private parent = NONE;
  private depth = 0;
  /** The end of the last token. */
  private cursor = 0;
  private shift = 0;
  private aliasGrowth = 0;

  constructor(private readonly source: Source) {
    this.text = source.text;
  }

  run(): void {
    for (const { events, shift } of parseInBatches(this.text)) {
      this.shift = shift;
      for (const event of events) {
        if (event.type === EVENT_ID.SCALAR) this.scalar(event);
        else if (event.type === EVENT_ID.POP) this.close();
        else if (event.type === EVENT_ID.ALIAS) this.alias(event);
        else if (event.type === EVENT_ID.DOCUMENT) this.source.roots.push(this.source.size);
        else this.open(event);
      }
      if (this.source.size > MAX_NODES)
        throw new YamlError(`more than ${MAX_NODES} keys and values`, this.text, this.cursor);
      if (this.source.roots.length > MAX_ENTRIES)
        throw new YamlError(`more than ${MAX_ENTRIES} documents`, this.text, this.cursor);
    }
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
    const start = Math.min(anchorStart < 0 ? Infinity : anchorStart - 1, tagStart < 0 ? Infinity : tagStart) + shift;
    source.properties.set(source.size, { start, anchor, tag });
    if (anchor !== undefined) this.anchors.set(anchor, source.size);
    this.cursor = Math.max(anchorEnd, tagEnd) + shift;
  }

  private scalar(event: ScalarEvent): void {
    const hasProperties = event.anchorStart >= 0 || event.tagStart >= 0;
    if (hasProperties) this.properties(event);
    const start = event.valueStart + this.shift;
    const end = event.valueEnd + this.shift;
    if (event.valueStart < 0) {
      const offset = hasProperties ? this.cursor : this.emptyScalarOffset();
      this.add(Form.Plain, offset, offset);
      return;
    }
    if (!event.fast) {
      event.valueStart = start;
      event.valueEnd = end;
      this.source.encoded.set(this.source.size, event);
    }
    if (event.style === SCALAR_STYLE.PLAIN) this.add(Form.Plain, start, end);
    else if (event.style < SCALAR_STYLE.LITERAL_BLOCK) this.add(Form.Quoted, start - 1, end + 1);
    else this.blockScalar(event);
    if (!event.fast) this.source.mark(this.source.size - 1, Trait.Encoded);
  }

  /** An empty scalar sits right after its colon or dash. */
  private emptyScalarOffset(): number {
    if (this.parent === NONE) return this.cursor;
    const indicator = skipTrivia(this.text, this.cursor);
    const expected = this.source.form(this.parent) === Form.Mapping ? ':' : '-';
    return this.text[indicator] === expected ? indicator + 1 : this.cursor;
  }

  /** A block scalar runs from its header to the end of the last line that counts towards its value. */
  private blockScalar({ valueStart, valueEnd, indent, chomping }: ScalarEvent): void {
    const { text } = this;
    let header = skipTrivia(text, this.cursor);
    while (header < valueStart && text[header] !== '|' && text[header] !== '>') header = skipTrivia(text, header + 1);
    let end = lineEnd(text, header);
    for (let line = valueStart; line < valueEnd;) {
      const stop = lineEnd(text, line);
      if (chomping === CHOMPING_MODE.KEEP || (indent >= 0 && stop - line > indent)) end = stop;
      line = nextLine(text, stop);
    }
    this.add(Form.BlockScalar, header, end);
  }

  private open(event: MappingEvent | SequenceEvent): void {
    const { text, source } = this;
    const start = event.start + this.shift;
    if (++this.depth > MAX_DEPTH) throw new YamlError(TOO_DEEP, text, start);
    if (event.anchorStart >= 0 || event.tagStart >= 0) this.properties(event);
    const form = event.type === EVENT_ID.MAPPING ? Form.Mapping : Form.Sequence;
    const at = this.add(form, start, start);
    if (event.style === COLLECTION_STYLE.FLOW) {
      source.mark(at, Trait.Flow);
      if (text[start] === (form === Form.Mapping ? '{' : '[')) this.cursor++;
      const quotedKey = text[start] === '{' && text[skipTrivia(text, start + 1)] === '"';
      if (quotedKey || source.has(this.parent, Trait.Json)) source.mark(at, Trait.Json);
    }
    this.parent = at;
  }

  private close(): void {
    const { text, source, parent: at } = this;
    if (at === NONE) {
      this.anchors.clear();
      return;
    }
    if (source.has(at, Trait.Flow)) {
      let bracket = skipTrivia(text, this.cursor);
      while (/[,:?]/.test(text.charAt(bracket))) bracket = skipTrivia(text, bracket + 1);
      // The pair in `[a: b]` is a map without brackets of its own.
      const pair = text.charAt(source.start(at)) + text.charAt(bracket);
      if (pair === (source.form(at) === Form.Mapping ? '{}' : '[]')) this.cursor = bracket + 1;
    }
    source.close(at, this.cursor);
    if (source.size - at > MAX_ENTRIES && source.countEntries(at) > MAX_ENTRIES) {
      throw new YamlError(`more than ${MAX_ENTRIES} entries in one map or list`, text, source.start(at));
    }
    if (source.form(at) === Form.Mapping) {
      if (hasSimpleKeys(source, at)) source.mark(at, Trait.Searchable);
      else source.unusualMaps.push(at);
    }
    this.parent = source.parent(at);
    this.depth--;
  }

  private alias(event: AliasEvent): void {
    const { text, source } = this;
    const start = event.anchorStart + this.shift - 1;
    const end = event.anchorEnd + this.shift;
    const name = text.slice(start + 1, end);
    const target = this.anchors.get(name);
    if (target === undefined) throw new YamlError(`the alias *${name} has no anchor before it`, text, start);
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
      throw new YamlError(
        `aliases expand by more than ${MAX_ALIAS_GROWTH >> 20} MiB beyond the text's size`,
        text,
        start,
      );
    }
  }

  private extent(node: number): Extent {
    const { source } = this;
    const at = source.resolve(node);
    if (!source.isCollection(at)) return { length: source.end(at) - source.start(at) + 1, depth: 0 };
    let extent = this.extents.get(at);
    if (!extent) {
      let [length, depth] = [2, 0];
      for (let child = at + 1; child < source.next(at); child = source.next(child)) {
        const inner = this.extent(child);
        length += inner.length;
        depth = Math.max(depth, inner.depth);
      }
      this.extents.set(at, (extent = { length, depth: depth + 1 }));
    }
    return extent;
  }
}

export function scan(text: string): Source {
  const source = new Source(text);
  new Scanner(source).run();
  source.unusualMaps.sort((a, b) => a - b);
  return source;
}

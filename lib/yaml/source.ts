import type { ScalarEvent } from 'js-yaml';
import { decodeScalar } from './decode';
import { lineBreak, type Position, positionFinder } from './lines';
import { withoutLoneSurrogates } from './scalar';

export const enum Form {
  Plain,
  Quoted,
  BlockScalar,
  Alias,
  Mapping,
  Sequence,
}

/** Turns the number in a row back into a Form. */
const FORMS = [Form.Plain, Form.Quoted, Form.BlockScalar, Form.Alias, Form.Mapping, Form.Sequence];

/** What else is known of a node. Each is one bit of its row's `Traits`. */
export const enum Trait {
  /** A collection in brackets. */
  Flow = 1,
  /** A flow collection written as JSON, or inside one. */
  Json = 2,
  /** An alias, or a collection with one somewhere inside. */
  Aliases = 4,
  /** A small map whose keys are all different and need no decoding, so that `findValue` can search its text. */
  Searchable = 8,
  /** A scalar whose value is not simply its text. */
  Encoded = 16,
}

/** The columns of a node's row. `Count` is the width of a row. */
const enum Column {
  Form,
  Traits,
  Start,
  End,
  Next,
  Parent,
  Count,
}

/** Where a node's anchor and tag start, and the tag. */
interface Properties {
  readonly start: number;
  readonly tag: string | undefined;
}

/** In place of a node or a position: there is none. */
export const NONE = -1;

const MERGE_KEY = '<<';

/** Beyond this many keys, an index is faster than a search. */
const MAX_SEARCHED_KEYS = 24;

/** A guess at how many rows a text needs. They double when they run out. */
const CHARACTERS_PER_NODE = 8;
const SPARE_ROWS = 16;

/**
 * YAML text and where its nodes are. A node is a number: its place in document order, so that its descendants are the
 * numbers up to `next`. A row of integers per node keeps a large text cheap until somebody reads it.
 */
export class ScannedText {
  /** Always ends with a line break; `unterminated` says that it had to be added. */
  readonly text: string;
  readonly unterminated: boolean;
  /** The length of the text without that added line break. */
  readonly givenLength: number;
  /** The top node of each document. */
  readonly roots: number[] = [];
  /** The offsets at which the text was cut into batches for parsing. Tests use them to see that it was. */
  readonly cuts: number[] = [];
  readonly properties = new Map<number, Properties>();
  /** The anchored node that each alias stands for. */
  readonly aliasTargets = new Map<number, number>();
  /** What it takes to decode the scalars that need it. */
  readonly encoded = new Map<number, ScalarEvent>();
  /** The maps that are not searchable, in document order. Only these can have a key twice, or a map as a key. */
  readonly unusualMaps: number[] = [];
  /** Set if the text is one object, cut out of another text. With a `home`, it takes that place there when printed. */
  excerpt?: { readonly home?: { readonly source: ScannedText; readonly at: number } };
  /** The number of nodes. */
  size = 0;
  private rows: Int32Array;
  private findPosition?: (offset: number) => Position;

  constructor(text: string) {
    this.unterminated = text !== '' && !text.endsWith('\n') && !text.endsWith('\r');
    this.givenLength = text.length;
    this.text = this.unterminated ? text + lineBreak(text, 0) : text;
    const expectedRows = Math.floor(text.length / CHARACTERS_PER_NODE) + SPARE_ROWS;
    this.rows = new Int32Array(expectedRows * Column.Count);
  }

  /** Adds a node after all others, and returns its number. */
  append(form: Form, start: number, end: number, parent: number): number {
    const row = this.size * Column.Count;
    if (row === this.rows.length) {
      const doubled = new Int32Array(row * 2);
      doubled.set(this.rows);
      this.rows = doubled;
    }
    const { rows } = this;
    rows[row + Column.Form] = form;
    rows[row + Column.Traits] = 0;
    rows[row + Column.Start] = start;
    rows[row + Column.End] = end;
    rows[row + Column.Next] = this.size + 1;
    rows[row + Column.Parent] = parent;
    return this.size++;
  }

  /** Ends a collection after its last descendant has been appended. */
  close(at: number, end: number): void {
    this.rows[at * Column.Count + Column.End] = end;
    this.rows[at * Column.Count + Column.Next] = this.size;
    if (this.form(at) !== Form.Mapping) return;
    if (this.hasSimpleKeys(at)) this.mark(at, Trait.Searchable);
    else this.unusualMaps.push(at);
  }

  /** Takes back the nodes from this one on. None of them may be a root or an alias, or have an anchor or a tag. */
  truncate(first: number): void {
    for (let node = first; node < this.size; node++) this.encoded.delete(node);
    while ((this.unusualMaps.at(-1) ?? NONE) >= first) this.unusualMaps.pop();
    this.size = first;
  }

  markEncoded(scalar: number, event: ScalarEvent): void {
    this.encoded.set(scalar, event);
    this.mark(scalar, Trait.Encoded);
  }

  mark(at: number, trait: Trait): void {
    this.rows[at * Column.Count + Column.Traits] = (this.rows[at * Column.Count + Column.Traits] ?? 0) | trait;
  }

  form(at: number): Form {
    return FORMS[this.rows[at * Column.Count + Column.Form] ?? 0] ?? Form.Plain;
  }

  has(at: number, trait: Trait): boolean {
    return at !== NONE && ((this.rows[at * Column.Count + Column.Traits] ?? 0) & trait) !== 0;
  }

  isCollection(at: number): boolean {
    const form = this.form(at);
    return form === Form.Mapping || form === Form.Sequence;
  }

  isBlockCollection(at: number): boolean {
    return this.isCollection(at) && !this.has(at, Trait.Flow);
  }

  /** Where the content starts: at its quote, bracket, first key or first dash. */
  start(at: number): number {
    return this.rows[at * Column.Count + Column.Start] ?? 0;
  }

  /** Where the node starts, its anchor and tag included. */
  outerStart(at: number): number {
    return this.properties.get(at)?.start ?? this.start(at);
  }

  end(at: number): number {
    return this.rows[at * Column.Count + Column.End] ?? 0;
  }

  /** The first node after this one and its descendants. */
  next(at: number): number {
    return this.rows[at * Column.Count + Column.Next] ?? 0;
  }

  /** The key after this one in its map. After the last, the first node beyond the map. */
  nextKey(key: number): number {
    const value = this.next(key);
    return this.next(value);
  }

  hasChildren(at: number): boolean {
    return this.next(at) > at + 1;
  }

  countEntries(at: number): number {
    let children = 0;
    for (let child = at + 1; child < this.next(at); child = this.next(child)) children++;
    return this.form(at) === Form.Mapping ? children / 2 : children;
  }

  parent(at: number): number {
    return this.rows[at * Column.Count + Column.Parent] ?? 0;
  }

  /** The node that an alias stands for; any other node stands for itself. */
  resolve(at: number): number {
    return this.form(at) === Form.Alias ? (this.aliasTargets.get(at) ?? at) : at;
  }

  spelling(at: number): string {
    return this.text.slice(this.start(at), this.end(at));
  }

  tag(at: number): string | undefined {
    return this.properties.size === 0 ? undefined : this.properties.get(at)?.tag;
  }

  /** A scalar's characters, with quotes and escapes decoded. */
  scalarText(at: number): string {
    const form = this.form(at);
    const event = this.has(at, Trait.Encoded) ? this.encoded.get(at) : undefined;
    if (!event) return form === Form.Quoted ? this.text.slice(this.start(at) + 1, this.end(at) - 1) : this.spelling(at);
    const value = decodeScalar(this.text, event);
    if (form === Form.Quoted) return withoutLoneSurrogates(value);
    return form === Form.BlockScalar && this.endsUnterminated(at) ? value.replace(/\n$/, '') : value;
  }

  /** Whether the node ends on a last line that has no line break. Kubernetes gives a block scalar none there. */
  endsUnterminated(at: number): boolean {
    return this.unterminated && this.end(at) === this.givenLength;
  }

  keyText(at: number): string {
    return this.scalarText(this.resolve(at));
  }

  /**
   * Whether `findValue` can search a map: it has few keys, all literal, with no merge among them and none twice. Every
   * key of a text comes by here, so this reads the rows itself.
   */
  private hasSimpleKeys(map: number): boolean {
    const { rows, text } = this;
    const end = rows[map * Column.Count + Column.Next] ?? 0;
    // Equal keys have the same length and first character. A bit for each sum seen (modulo 32) spares comparing most.
    let sumsSeen = 0;
    for (let key = map + 1, count = 1; key < end; count++) {
      const row = key * Column.Count;
      const form = FORMS[rows[row + Column.Form] ?? 0];
      const isLiteral =
        (form === Form.Plain || form === Form.Quoted) && ((rows[row + Column.Traits] ?? 0) & Trait.Encoded) === 0;
      if (!isLiteral || count > MAX_SEARCHED_KEYS) return false;
      const quote = form === Form.Quoted ? 1 : 0;
      const start = (rows[row + Column.Start] ?? 0) + quote;
      const length = (rows[row + Column.End] ?? 0) - quote - start;
      if (length === MERGE_KEY.length && this.isMergeKey(key)) return false;

      const value = key + 1;
      const bit = 1 << (length === 0 ? 0 : length + text.charCodeAt(start));
      // `findValue` stops at the first key with this text, so it finds another value for a repeated key.
      if ((sumsSeen & bit) !== 0 && this.findValue(map, this.scalarText(key)) !== value) return false;
      sumsSeen |= bit;
      key = rows[value * Column.Count + Column.Next] ?? end;
    }
    return true;
  }

  /** The value of a key in a searchable map, or NONE. This is the hottest loop of all, so it reads the rows itself. */
  findValue(map: number, key: string): number {
    const { rows } = this;
    const end = rows[map * Column.Count + Column.Next] ?? 0;
    let at = map + 1;
    while (at < end) {
      const row = at * Column.Count;
      const quote = FORMS[rows[row + Column.Form] ?? 0] === Form.Quoted ? 1 : 0;
      const keyStart = (rows[row + Column.Start] ?? 0) + quote;
      const keyEnd = (rows[row + Column.End] ?? 0) - quote;
      // The keys of a searchable map are scalars, so a value is the very next node.
      const value = at + 1;
      if (keyEnd - keyStart === key.length && this.text.startsWith(key, keyStart)) return value;
      at = rows[value * Column.Count + Column.Next] ?? end;
    }
    return NONE;
  }

  isMergeKey(at: number): boolean {
    return this.end(at) - this.start(at) === MERGE_KEY.length && this.text.startsWith(MERGE_KEY, this.start(at));
  }

  position(offset: number): Position {
    this.findPosition ??= positionFinder(this.text);
    return this.findPosition(offset);
  }
}

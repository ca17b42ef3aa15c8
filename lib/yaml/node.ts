/**
 * YAML values: immutable, with aliases and merge keys resolved, and decoded only when read. A node remembers where it
 * was read, and so does an edited version of it, which lets the printer keep its text.
 */
import { isNullWord, resolvePlain, type ScalarValue } from './scalar';
import { Form, NONE, type ScannedText, Trait } from './source';

export type Node = Scalar | Mapping | Sequence;

export class Scalar {
  constructor(
    /** The characters, whatever the type: `0644` for `0644`. */
    readonly text: string,
    /** Whether the spelling decides the type, as it does without quotes. */
    readonly implicit: boolean,
    readonly source?: ScannedText,
    readonly at: number = NONE,
  ) {}

  get value(): ScalarValue {
    return this.implicit ? resolvePlain(this.text) : this.text;
  }

  get isNull(): boolean {
    return this.implicit && isNullWord(this.text);
  }
}

/** A new scalar that is to be written in a given way. Without quotes, that decides its type. */
export class SpelledScalar extends Scalar {
  constructor(
    text: string,
    readonly spelling: string,
  ) {
    super(text, spelling === text);
  }
}

/** A scalar that is to stand in the place of a list's old item, and keep the comment beside that. */
export class Replacement extends Scalar {
  constructor(
    { text, implicit, source, at }: Scalar,
    readonly old: Scalar,
  ) {
    super(text, implicit, source, at);
  }
}

/** A new string that is to be written as a `|` block, even if it has one line. */
export class BlockString extends Scalar {}

/** Up to this many keys, a search is faster than an index. */
const SMALL = 12;

/** The decoded keys and values of a map, in order. */
class Entries {
  private index?: Map<string, number>;

  constructor(
    readonly keys: string[] = [],
    readonly values: Node[] = [],
  ) {}

  find(key: string): number {
    if (this.keys.length <= SMALL) return this.keys.indexOf(key);
    this.index ??= new Map(this.keys.map((each, position) => [each, position]));
    return this.index.get(key) ?? NONE;
  }

  put(key: string, value: Node): void {
    let position = this.find(key);
    if (position === NONE) {
      position = this.keys.length;
      this.keys.push(key);
      this.index?.set(key, position);
    }
    this.values[position] = value;
  }
}

/** A key that has been set on top of what the source says, and those set before it. */
export interface Amendment {
  readonly key: string;
  readonly value: Node;
  readonly earlier: Amendment | undefined;
  /** How long the chain is, this one included. */
  readonly count: number;
}

/**
 * Most maps are only asked for a key or two and given one more. So as long as it can, a map searches its text and keeps
 * its amendments beside it, and it decodes its entries only when they are all wanted.
 */
export class Mapping {
  /** False while this is exactly what the source says. */
  readonly edited: boolean;

  constructor(
    readonly source: ScannedText | undefined,
    readonly at: number,
    private decoded?: Entries,
    /** Set if this is what the source says, but for these keys. */
    readonly amendment?: Amendment,
    /** The keys that went only because edits had emptied their values, with those empty values. */
    readonly pruned?: ReadonlyMap<string, Node>,
  ) {
    this.edited = decoded !== undefined || amendment !== undefined;
  }

  /** A new map, or an edited version of `basis`. */
  static of(pairs: Iterable<readonly [string, Node]>, basis?: Mapping): Mapping {
    const entries = new Entries();
    for (const pair of pairs) entries.put(pair[0], pair[1]);
    return new Mapping(basis?.source, basis?.at ?? NONE, entries, undefined, basis?.pruned);
  }

  private get content(): Entries {
    if (!this.decoded) {
      this.decoded = this.source ? decodeEntries(this.source, this.at) : new Entries();
      for (const { key, value } of latestAmendments(this.amendment)) this.decoded.put(key, value);
    }
    return this.decoded;
  }

  get keys(): readonly string[] {
    return this.content.keys;
  }

  get values(): readonly Node[] {
    return this.content.values;
  }

  get size(): number {
    const { source, at } = this;
    return this.edited || !source?.has(at, Trait.Searchable) ? this.keys.length : source.countEntries(at);
  }

  get(key: string): Node | undefined {
    const { source, at } = this;
    if (this.decoded || !source?.has(at, Trait.Searchable)) {
      const position = this.content.find(key);
      return position === NONE ? undefined : this.values[position];
    }
    for (let amendment = this.amendment; amendment; amendment = amendment.earlier) {
      if (amendment.key === key) return amendment.value;
    }
    const value = source.findValue(at, key);
    return value === NONE ? undefined : readNode(source, value);
  }

  entries(): [string, Node][] {
    const { keys, values } = this.content;
    return values.map((value, position) => [keys[position] ?? '', value]);
  }

  /** A version of this map with the key set. A new key comes last. */
  with(key: string, value: Node): Mapping {
    const { source, at, amendment: earlier } = this;
    const count = (earlier?.count ?? 0) + 1;
    const hasOnlyAmendments = earlier !== undefined || !this.edited;
    if (hasOnlyAmendments && count <= SMALL && source?.has(at, Trait.Searchable)) {
      return new Mapping(source, at, undefined, { key, value, earlier, count });
    }
    const { keys, values } = this.content;
    const position = this.content.find(key);
    const entries =
      position === NONE
        ? new Entries(keys.concat(key), values.concat(value))
        : new Entries(keys.slice(), values.with(position, value));
    return new Mapping(source, at, entries, undefined, this.pruned);
  }

  /** A version of this map without the key, which it remembers as pruned. */
  prune(key: string): Mapping {
    const value = this.get(key);
    if (!value) return this;
    const rest = this.filter((each) => each !== key);
    return new Mapping(this.source, this.at, rest.content, undefined, new Map(this.pruned).set(key, value));
  }

  /** A version of this map with the entries that pass; the map itself if all do. */
  filter(keep: (key: string, value: Node) => boolean): Mapping {
    const kept = this.entries().filter(([key, value]) => keep(key, value));
    return kept.length === this.size ? this : Mapping.of(kept, this);
  }
}

/** One per key, with its last value, in the order in which the keys were first set. */
export function latestAmendments(last: Amendment | undefined): Amendment[] {
  if (!last) return [];
  if (!last.earlier) return [last];
  const amendments = latestAmendments(last.earlier);
  const position = amendments.findIndex(({ key }) => key === last.key);
  if (position === NONE) amendments.push(last);
  else amendments[position] = last;
  return amendments;
}

export class Sequence {
  /** False while this is exactly what the source says. */
  readonly edited: boolean;

  constructor(
    readonly source: ScannedText | undefined,
    readonly at: number,
    private decoded?: readonly Node[],
  ) {
    this.edited = decoded !== undefined;
  }

  /** A new list, or an edited version of `basis`. */
  static of(items: readonly Node[], basis?: Sequence): Sequence {
    return new Sequence(basis?.source, basis?.at ?? NONE, items);
  }

  get items(): readonly Node[] {
    this.decoded ??= this.source ? decodeItems(this.source, this.at) : [];
    return this.decoded;
  }

  get size(): number {
    return this.items.length;
  }
}

const collections = new WeakMap<ScannedText, Map<number, Mapping | Sequence>>();

/** Lists and large maps are worth decoding only once, however often they are looked up. */
function sharedCollection(source: ScannedText, at: number): Mapping | Sequence {
  let known = collections.get(source);
  if (!known) {
    known = new Map();
    collections.set(source, known);
  }
  let node = known.get(at);
  if (!node) {
    node = source.form(at) === Form.Mapping ? new Mapping(source, at) : new Sequence(source, at);
    known.set(at, node);
  }
  return node;
}

const NON_STRING_TAG = /^!!(int|float|bool|null)$/;

/** The value of a node of the source. An alias gives the value of its anchor. */
export function readNode(source: ScannedText, node: number): Node {
  const at = source.resolve(node);
  const form = source.form(at);
  if (form === Form.Mapping && source.has(at, Trait.Searchable)) return new Mapping(source, at);
  if (form === Form.Mapping || form === Form.Sequence) return sharedCollection(source, at);
  const tag = source.tag(at);
  const implicit = tag === undefined ? form === Form.Plain : NON_STRING_TAG.test(tag);
  return new Scalar(source.scalarText(at), implicit, source, at);
}

function decodeItems(source: ScannedText, at: number): Node[] {
  const items: Node[] = [];
  for (let item = at + 1; item < source.next(at); item = source.next(item)) items.push(readNode(source, item));
  return items;
}

/** Of duplicate keys the last wins, and any key of the map's own wins over a merged one. */
function decodeEntries(source: ScannedText, at: number): Entries {
  const entries = new Entries();
  for (let key = at + 1; key < source.next(at); key = source.nextKey(key)) {
    const merged = mergedMaps(source, key);
    if (!merged) {
      entries.put(source.keyText(key), readNode(source, source.next(key)));
      continue;
    }
    for (const [name, inherited] of merged.flatMap((map) => map.entries())) {
      if (entries.find(name) === NONE) entries.put(name, inherited);
    }
  }
  return entries;
}

/** The maps that this key merges in, if it is a merge key. */
export function mergedMaps(source: ScannedText, key: number): Mapping[] | undefined {
  if (!source.isMergeKey(key)) return undefined;
  const value = readNode(source, source.next(key));
  const maps = value instanceof Sequence ? [...value.items] : [value];
  return maps.every((map) => map instanceof Mapping) ? maps : undefined;
}

/** Whether the node is exactly what stands at that place. */
export function isReadFrom(node: Node, source: ScannedText | undefined, at: number): boolean {
  return source !== undefined && node.source === source && node.at === at && (node instanceof Scalar || !node.edited);
}

/** Where the node was read. For the object in an excerpt, that is where it was cut out, and for a replacement its place. */
export function originOf(node: Node): Pick<Node, 'source' | 'at'> {
  if (node instanceof Replacement) return originOf(node.old);
  return (node.at === 0 ? node.source?.excerpt?.home : undefined) ?? node;
}

/** Whether the node is missing or null, which Kubernetes does not tell apart. */
export function isAbsent(node: Node | undefined): boolean {
  return node === undefined || (node instanceof Scalar && node.isNull);
}

/** The characters of a scalar that is not null. */
export function textOf(node: Node | undefined): string | undefined {
  return node instanceof Scalar && !node.isNull ? node.text : undefined;
}

/** The items of a list; none for anything else. */
export function itemsOf(node: Node | undefined): readonly Node[] {
  return node instanceof Sequence ? node.items : [];
}

/** The keys and values of a map; none for anything else. */
export function entriesOf(node: Node | undefined): [string, Node][] {
  return node instanceof Mapping ? node.entries() : [];
}

/** Whether the node is the boolean true, in any spelling. The string "true" is not. */
export function isTrue(node: Node | undefined): boolean {
  return node instanceof Scalar && node.value === true;
}

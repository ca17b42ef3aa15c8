/**
 * YAML values: immutable, with aliases and merge keys resolved, and decoded only when read. A node remembers where it
 * was read, and so does an edited version of it, which lets the printer keep its text.
 */
import { isNullWord, resolvePlain, type ScalarValue } from './scalar';
import { Form, NONE, type Source } from './source';

export type Node = Scalar | Mapping | Sequence;

export class Scalar {
  constructor(
    /** The characters, whatever the type: `0644` for `0644`. */
    readonly text: string,
    /** Whether the spelling decides the type, as it does without quotes. */
    readonly implicit: boolean,
    readonly source?: Source,
    readonly at: number = NONE,
  ) {}

  get value(): ScalarValue {
    return this.implicit ? resolvePlain(this.text) : this.text;
  }

  get isNull(): boolean {
    return this.implicit && isNullWord(this.text);
  }
}

/** A new string that is to be written in a given way. */
export class SpelledString extends Scalar {
  constructor(
    text: string,
    readonly spelling: string,
  ) {
    super(text, false);
  }
}

/** Up to this many keys, a search is faster than an index. */
const SMALL = 12;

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
      position = this.keys.push(key) - 1;
      this.index?.set(key, position);
    }
    this.values[position] = value;
  }
}

export class Mapping {
  /** False while this is exactly what the source says. */
  readonly edited: boolean;

  constructor(
    readonly source: Source | undefined,
    readonly at: number,
    private decoded?: Entries,
  ) {
    this.edited = decoded !== undefined;
  }

  /** A new map, or an edited version of `basis`. */
  static of(pairs: Iterable<readonly [string, Node]>, basis?: Mapping): Mapping {
    const entries = new Entries();
    for (const [key, value] of pairs) entries.put(key, value);
    return new Mapping(basis?.source, basis?.at ?? NONE, entries);
  }

  private get content(): Entries {
    return (this.decoded ??= this.source ? readEntries(this.source, this.at) : new Entries());
  }

  get keys(): readonly string[] {
    return this.content.keys;
  }

  get values(): readonly Node[] {
    return this.content.values;
  }

  get size(): number {
    return this.keys.length;
  }

  get(key: string): Node | undefined {
    const position = this.content.find(key);
    return position === NONE ? undefined : this.values[position];
  }

  entries(): [string, Node][] {
    return this.values.map((value, position) => [this.keys[position] ?? '', value]);
  }

  with(key: string, value: Node): Mapping {
    const { keys, values } = this.content;
    const position = this.content.find(key);
    const entries =
      position === NONE
        ? new Entries(keys.concat(key), values.concat(value))
        : new Entries(keys, values.with(position, value));
    return new Mapping(this.source, this.at, entries);
  }

  filter(keep: (key: string, value: Node) => boolean): Mapping {
    const kept = this.entries().filter(([key, value]) => keep(key, value));
    return kept.length === this.size ? this : Mapping.of(kept, this);
  }
}

export class Sequence {
  /** False while this is exactly what the source says. */
  readonly edited: boolean;

  constructor(
    readonly source: Source | undefined,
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
    return (this.decoded ??= this.source ? readItems(this.source, this.at) : []);
  }

  get size(): number {
    return this.items.length;
  }
}

export function readNode(source: Source, node: number): Node {
  const at = source.resolve(node);
  const form = source.form(at);
  if (form === Form.Mapping) return new Mapping(source, at);
  if (form === Form.Sequence) return new Sequence(source, at);
  const tag = source.tag(at);
  const implicit = tag === undefined ? form === Form.Plain : /^!!(int|float|bool|null)$/.test(tag);
  return new Scalar(source.scalarText(at), implicit, source, at);
}

function readItems(source: Source, at: number): Node[] {
  const items: Node[] = [];
  for (let item = at + 1; item < source.next(at); item = source.next(item)) items.push(readNode(source, item));
  return items;
}

/** Of duplicate keys the last wins, and any key of the map's own wins over a merged one. */
function readEntries(source: Source, at: number): Entries {
  const entries = new Entries();
  for (let key = at + 1; key < source.next(at); key = source.next(source.next(key))) {
    const value = readNode(source, source.next(key));
    const merged = mergedMaps(source, key);
    if (!merged) entries.put(source.keyText(key), value);
    else {
      for (const [name, inherited] of merged.flatMap((map) => map.entries())) {
        if (entries.find(name) === NONE) entries.put(name, inherited);
      }
    }
  }
  // Arrays that grew by `push` have room to spare, which adds up over a large input.
  return new Entries(entries.keys.slice(), entries.values.slice());
}

/** The maps that this key merges in, if it is a merge key. */
export function mergedMaps(source: Source, key: number): Mapping[] | undefined {
  if (!source.isMergeKey(key)) return undefined;
  const value = readNode(source, source.next(key));
  const maps = value instanceof Sequence ? [...value.items] : [value];
  return maps.every((map) => map instanceof Mapping) ? maps : undefined;
}

/** Whether the node is exactly what stands at that place. */
export function isReadFrom(node: Node, source: Source | undefined, at: number): boolean {
  return source !== undefined && node.source === source && node.at === at && (node instanceof Scalar || !node.edited);
}

export function isAbsent(node: Node | undefined): boolean {
  return node === undefined || (node instanceof Scalar && node.isNull);
}

/** The characters of a scalar that is not null. */
export function textOf(node: Node | undefined): string | undefined {
  return node instanceof Scalar && !node.isNull ? node.text : undefined;
}

export function itemsOf(node: Node | undefined): readonly Node[] {
  return node instanceof Sequence ? node.items : [];
}

export function entriesOf(node: Node | undefined): [string, Node][] {
  return node instanceof Mapping ? node.entries() : [];
}

export function isTrue(node: Node | undefined): boolean {
  return node instanceof Scalar && node.value === true;
}

/** How the scalars and keys of a copy were written where they were read. */
import { type Mapping, mergedMaps, type Node, readNode, Scalar, SpelledScalar } from './node';
import { hasJsonOnlyEscape, hasUnprintable } from './scalar';
import { Form, NONE, type ScannedText, Trait } from './source';

/** JSON has spellings that kpt and libyaml refuse or misread: `"a\/b \ud83d\ude00"` has to become `"a/b 😀"`. */
function isJsonOnly(source: ScannedText, at: number, spelling: string): boolean {
  if (!spelling.startsWith('"')) return false;
  return hasJsonOnlyEscape(spelling) || (source.has(source.parent(at), Trait.Json) && hasUnprintable(spelling));
}

/** How a scalar was written, if that was on one line and will do in YAML. */
export function originalSpelling(scalar: Scalar): string | undefined {
  if (scalar instanceof SpelledScalar) return scalar.spelling;
  const { source, at } = scalar;
  if (!source || source.form(at) === Form.BlockScalar) return undefined;
  const spelling = source.spelling(at);
  return /[\r\n]/.test(spelling) || isJsonOnly(source, at, spelling) ? undefined : spelling;
}

const keysByMap = new WeakMap<Mapping, Map<string, Node>>();

/** The keys of the text that a map was read from, merged ones included. */
function writtenKeys(map: Mapping): ReadonlyMap<string, Node> {
  const known = keysByMap.get(map);
  if (known) return known;
  const keys = new Map<string, Node>();
  keysByMap.set(map, keys);
  const { source, at } = map;
  if (!source) return keys;
  for (let key = at + 1; key < source.next(at); key = source.nextKey(key)) {
    if (!source.isMergeKey(key)) keys.set(source.keyText(key), readNode(source, key));
    for (const [name, inherited] of mergedMaps(source, key)?.flatMap((each) => [...writtenKeys(each)]) ?? []) {
      if (!keys.has(name)) keys.set(name, inherited);
    }
  }
  return keys;
}

/** The key under which a value was read, if that has this text. It serves maps that are put together from others. */
function keyAbove({ source, at }: Node, text: string): Node | undefined {
  if (!source || source.parent(at) === NONE) return undefined;
  const map = source.parent(at);
  const key = at - 1;
  const isItsKey = source.form(map) === Form.Mapping && source.parent(key) === map && !source.isMergeKey(key);
  return isItsKey && source.keyText(key) === text ? readNode(source, key) : undefined;
}

/**
 * A key as it was read; undefined for a new one.
 * @param owner The map that holds the key and the value.
 */
export function originalKey(key: string, value: Node, owner: Mapping | undefined): Scalar | undefined {
  const written = (owner && writtenKeys(owner).get(key)) ?? keyAbove(value, key);
  return written instanceof Scalar ? written : undefined;
}

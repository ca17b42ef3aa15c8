/** Finds out which item of an old list each item of a new one stands for, where only their values can tell. */
import { fillGaps, freePositions, keepAscending } from './align';
import { entriesOf, type Node, Scalar, textOf } from './node';
import { child, textIn } from './path';
import { NONE } from './source';
import { equal, fingerprint } from './value';

/** Likeness is worked out for each pair of items that are left, so with more pairs than this it is not asked. */
const MOST_PAIRS_COMPARED = 10_000;

function nameOf(item: Node): string | undefined {
  return textIn(item, 'name');
}

/** How many characters two texts share at their ends, if that is half of the shorter or more. Otherwise 0. */
function sharedEnds(a = '', b = ''): number {
  const shorter = Math.min(a.length, b.length);
  if (a.includes(b) || b.includes(a)) return shorter;
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return head + tail >= shorter / 2 ? head + tail : 0;
}

/** For maps, the number of fields that they agree in. A name that is like the other counts, and one that is not counts against. */
function likeness(old: Node, item: Node): number {
  if (old instanceof Scalar) return sharedEnds(old.text, textOf(item));
  const shared = entriesOf(old).filter(([key, value]) => equal(value, child(item, key))).length;
  if (nameOf(old) === nameOf(item)) return shared;
  return shared + (sharedEnds(nameOf(old), nameOf(item)) > 0 ? 1 : -1);
}

/** For each item, the position of its counterpart, or NONE: an equal one, a namesake, the most like, or the one in its place. */
export function counterparts(oldItems: readonly Node[], items: readonly Node[]): number[] {
  const matches = items.map(() => NONE);
  const free = new Set(oldItems.keys());
  const matchRest = (find: (item: Node, index: number) => number): void => {
    for (const [index, item] of items.entries()) {
      const position = matches[index] === NONE ? find(item, index) : NONE;
      if (free.delete(position)) matches[index] = position;
    }
  };
  const matchBy = (keyOf: (item: Node) => string | undefined): void => {
    const take = freePositions(oldItems.map((old, position) => (free.has(position) ? keyOf(old) : undefined)));
    matchRest((item) => {
      const key = keyOf(item);
      return key === undefined ? NONE : take(key);
    });
  };
  const mostLike = (item: Node): number => {
    let best = { position: NONE, score: 0 };
    for (const position of free) {
      const old = oldItems[position];
      const score = old ? likeness(old, item) : 0;
      if (score > best.score) best = { position, score };
    }
    return best.position;
  };

  matchBy(fingerprint);
  matchBy(nameOf);
  const unmatched = matches.filter((position) => position === NONE).length;
  if (unmatched * free.size <= MOST_PAIRS_COMPARED) matchRest(mostLike);
  const inPlace = fillGaps(keepAscending(matches), items, oldItems.length, () => true);
  matchRest((item, index) => {
    const position = inPlace[index] ?? NONE;
    const old = oldItems[position];
    // With another name and nothing in common, it is another item, and must not get this one's comments.
    return old && likeness(old, item) >= 0 ? position : NONE;
  });
  return matches;
}

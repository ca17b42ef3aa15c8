/** Finds out which item of an old list each item of a new one stands for, where only their values can tell. */
import { fillGaps, freePositions, keepAscending } from './align';
import { entriesOf, type Node } from './node';
import { child, textIn } from './path';
import { NONE } from './source';
import { equal, fingerprint } from './value';

/** Likeness is worked out for each pair of items that are left, so with more pairs than this it is not asked. */
const MOST_PAIRS_COMPARED = 10_000;

function nameOf(item: Node): string | undefined {
  return textIn(item, 'name');
}

/** The number of fields that two maps agree in. Another name counts against them. */
function likeness(old: Node, item: Node): number {
  const shared = entriesOf(old).filter(([key, value]) => equal(value, child(item, key))).length;
  return nameOf(old) === nameOf(item) ? shared : shared - 1;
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
  matchRest((_, index) => inPlace[index] ?? NONE);
  return matches;
}

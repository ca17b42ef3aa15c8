/**
 * Pairs the items of a wanted list with the entries of a list in the text, so that an item keeps its entry's comments
 * and spelling. The result is a list of matches: for each item, the position of its entry, or NONE for a new item.
 */
import type { Entry } from './entry';
import { groupBy } from './group-by';
import { type Node, originOf, readNode, Scalar, type Sequence } from './node';
import { NONE, type ScannedText } from './source';
import { fingerprint } from './value';

/**
 * Gives a way to take the positions that have a key: the lowest first, and NONE once all are taken.
 * @param keys The key of each position; undefined for one that is not free.
 */
export function freePositions<Key>(keys: readonly (Key | undefined)[]): (key: Key) => number {
  const descending = [...keys.keys()].reverse();
  const stacks = groupBy(descending, (position) => keys[position]);
  return (key) => stacks.get(key)?.pop() ?? NONE;
}

/** Each item takes the entry that it was read from. */
function matchByOrigin(source: ScannedText, entries: readonly Entry[], items: readonly Node[]): number[] {
  const take = freePositions(entries.map((entry) => source.resolve(entry.value)));
  return items.map(originOf).map((origin) => (origin.source === source ? take(origin.at) : NONE));
}

/** Each item without a match takes a free entry that has the same value. */
function matchByValue(
  source: ScannedText,
  entries: readonly Entry[],
  items: readonly Node[],
  matches: number[],
): number[] {
  const taken = new Set(matches.filter((position) => position !== NONE));
  if (taken.size === items.length || taken.size === entries.length) return matches;
  const take = freePositions(
    entries.map((entry, position) => (taken.has(position) ? undefined : fingerprint(readNode(source, entry.value)))),
  );
  return items.map((item, index) => {
    const position = matches[index] ?? NONE;
    return position === NONE ? take(fingerprint(item)) : position;
  });
}

/** Text is never moved, so an item that would have to go back counts as new: [0, 2, 1] becomes [0, 2, NONE]. */
export function keepAscending(matches: readonly number[]): number[] {
  let highest = NONE;
  return matches.map((position) => {
    if (position <= highest) return NONE;
    highest = position;
    return position;
  });
}

/**
 * Where as many items as entries are left between two matches, the items replace the entries one for one:
 * [0, NONE, NONE, 3] becomes [0, 1, 2, 3].
 */
export function fillGaps(
  matches: readonly number[],
  items: readonly Node[],
  entryCount: number,
  mayReplace: (item: Node) => boolean,
): number[] {
  const filled = [...matches];
  let firstFreeItem = 0;
  let firstFreeEntry = 0;
  // The ends of the two lists count as one more match, which closes the last gap.
  [...matches, entryCount].forEach((position, index) => {
    if (position === NONE) return;
    const freeItems = items.slice(firstFreeItem, index);
    const freeEntryCount = position - firstFreeEntry;
    if (freeItems.length === freeEntryCount && freeItems.every(mayReplace)) {
      for (let step = 0; step < freeEntryCount; step++) filled[firstFreeItem + step] = firstFreeEntry + step;
    }
    firstFreeItem = index + 1;
    firstFreeEntry = position + 1;
  });
  return filled;
}

/** An item takes the entry that it was read from, else an equal one, else the one that it seems to replace. */
function match(
  source: ScannedText,
  entries: readonly Entry[],
  items: readonly Node[],
  isEditedList: boolean,
): number[] {
  if (entries.length === 0 || items.length === 0) return items.map(() => NONE);
  const byOrigin = matchByOrigin(source, entries, items);
  const byOriginOrValue = matchByValue(source, entries, items, byOrigin);
  // An edited list has kept the origin of every map and list in it, so those without one are really new.
  const mayReplace = (item: Node): boolean => !isEditedList || item instanceof Scalar;
  return fillGaps(keepAscending(byOriginOrValue), items, entries.length, mayReplace);
}

/**
 * For each item of a list, the position of the entry whose text it takes over, or NONE. The positions ascend.
 * @param at The list in the text.
 * @param entries The entries of that list.
 * @param wanted The list that is to stand there.
 */
export function alignItems(source: ScannedText, at: number, entries: readonly Entry[], wanted: Sequence): number[] {
  const { items } = wanted;
  const cameFrom = (item: Node | undefined, entry: Entry | undefined): boolean =>
    item !== undefined &&
    entry !== undefined &&
    originOf(item).source === source &&
    originOf(item).at === source.resolve(entry.value);

  // Most edits leave the items at both ends where they were, so only those between need matching.
  const shorter = Math.min(items.length, entries.length);
  let headLength = 0;
  while (headLength < shorter && cameFrom(items[headLength], entries[headLength])) headLength++;
  let itemsTail = items.length;
  let entriesTail = entries.length;
  while (Math.min(itemsTail, entriesTail) > headLength && cameFrom(items[itemsTail - 1], entries[entriesTail - 1])) {
    itemsTail--;
    entriesTail--;
  }

  const isEditedList = wanted.source === source && wanted.at === at;
  const middle = match(
    source,
    entries.slice(headLength, entriesTail),
    items.slice(headLength, itemsTail),
    isEditedList,
  );
  return items.map((_, index) => {
    if (index < headLength) return index;
    if (index >= itemsTail) return entriesTail + (index - itemsTail);
    const position = middle[index - headLength] ?? NONE;
    return position === NONE ? NONE : headLength + position;
  });
}

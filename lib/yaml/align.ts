import type { Entry } from './entry';
import { type Node, readNode, Scalar, type Sequence } from './node';
import { NONE, type Source } from './source';
import { fingerprint } from './value';

/** Hands out the positions that have a key, lowest first. */
function positionsBy<K>(keys: Iterable<readonly [K, number]>): (key: K) => number {
  const stacks = new Map<K, number[]>();
  for (const [key, position] of [...keys].reverse()) {
    const stack = stacks.get(key);
    if (stack) stack.push(position);
    else stacks.set(key, [position]);
  }
  return (key) => stacks.get(key)?.pop() ?? NONE;
}

/** An item takes the entry that it was read from, else an equal one, else the one that it seems to replace. */
function match(source: Source, entries: readonly Entry[], items: readonly Node[], isEditedList: boolean): number[] {
  if (entries.length === 0 || items.length === 0) return items.map(() => NONE);
  const byOrigin = positionsBy(entries.map(({ value }, position) => [source.resolve(value), position] as const));
  let matches = items.map((item) => byOrigin(item.source === source ? item.at : NONE));
  const taken = new Set(matches);
  if (taken.has(NONE) && taken.size <= entries.length) {
    const byValue = positionsBy(
      entries.flatMap(({ value }, position) =>
        taken.has(position) ? [] : [[fingerprint(readNode(source, value)), position] as const],
      ),
    );
    matches = items.map((item, index) =>
      matches[index] === NONE ? byValue(fingerprint(item)) : (matches[index] ?? NONE),
    );
  }

  // An edited list has kept the origin of every map and list in it, so those without one are really new.
  const mayReplace = (item: Node): boolean => !isEditedList || item instanceof Scalar;
  let [lastIndex, lastPosition] = [NONE, NONE];
  [...matches, entries.length].forEach((position, index) => {
    if (position <= lastPosition) {
      matches[index] = NONE;
      return;
    }
    if (index - lastIndex === position - lastPosition && items.slice(lastIndex + 1, index).every(mayReplace)) {
      for (let gap = 1; lastIndex + gap < index; gap++) matches[lastIndex + gap] = lastPosition + gap;
    }
    [lastIndex, lastPosition] = [index, position];
  });
  return matches;
}

/** For each item of a list, the position of the entry whose text it takes over, or NONE. The positions ascend. */
export function alignItems(source: Source, at: number, entries: readonly Entry[], list: Sequence): number[] {
  const { items } = list;
  const inPlace = (position: number): boolean => {
    const [item, entry] = [items.at(position), entries.at(position)];
    return item?.source === source && entry !== undefined && item.at === source.resolve(entry.value);
  };
  const shorter = Math.min(items.length, entries.length);
  let [head, tail] = [0, 0];
  while (head < shorter && inPlace(head)) head++;
  while (head + tail < shorter && inPlace(-1 - tail)) tail++;

  const middle = <T>(all: readonly T[]): T[] => all.slice(head, all.length - tail);
  const matches = match(source, middle(entries), middle(items), list.source === source && list.at === at);
  return items.map((_, index) => {
    if (index < head) return index;
    const position = matches[index - head];
    if (position === undefined) return index + entries.length - items.length;
    return position === NONE ? NONE : head + position;
  });
}

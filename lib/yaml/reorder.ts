/** Moves the items of block lists as whole lines, so that they keep their spelling and their comments. */
import { afterEntry } from './comments';
import { counterparts } from './counterparts';
import { type Entry, readEntries } from './entry';
import { column, lineStart, previousLine, skipSpaces, startsLine } from './lines';
import { entriesOf, type Node, readNode, Sequence } from './node';
import { child } from './path';
import { Form, NONE, type ScannedText, Trait } from './source';
import { applySplices, inTextOrder, type Splice } from './splice';
import { equal } from './value';

type Stretch = Pick<Splice, 'start' | 'end'>;

interface Pair {
  readonly position: number;
  readonly old: Node;
  readonly wanted: Node;
}

/** The items that both lists have, in the wanted order. */
function pairsOf(old: Sequence, wanted: Sequence): Pair[] {
  return counterparts(old.items, wanted.items).flatMap((position, index) => {
    const [was, item] = [old.items[position], wanted.items[index]];
    return was && item ? { position, old: was, wanted: item } : [];
  });
}

function isInOrder(pairs: readonly Pair[]): boolean {
  return pairs.every(({ position }, index) => position > (pairs[index - 1]?.position ?? NONE));
}

/** Whether some list item has another position. This is quick for what `edited` shares with `old`. */
export function hasShiftedItems(old: Node, edited: Node | undefined): boolean {
  if (!edited || edited === old) return false;
  if (!(old instanceof Sequence && edited instanceof Sequence)) {
    return entriesOf(old).some(([key, value]) => hasShiftedItems(value, child(edited, key)));
  }
  return pairsOf(old, edited).some(
    (pair) => pair.wanted !== edited.items[pair.position] || hasShiftedItems(pair.old, pair.wanted),
  );
}

/** The lines of each item, with the comments right above its dash. */
function linesOfItems({ text }: ScannedText, entries: readonly Entry[]): Stretch[] {
  let previousEnd = 0;
  return entries.map((entry) => {
    const level = column(text, entry.start);
    let start = lineStart(text, entry.start);
    while (start > previousEnd) {
      const above = previousLine(text, start);
      if (skipSpaces(text, above) !== above + level || text[above + level] !== '#') break;
      start = above;
    }
    previousEnd = afterEntry(text, entry.end, level);
    return { start, end: previousEnd };
  });
}

function reorderList(source: ScannedText, old: Sequence, wanted: Sequence): Splice[] {
  const entries = readEntries(source, old.at);
  const pairs = pairsOf(old, wanted);
  const inside = (pair: Pair): Splice[] => reorderItems(source, entries[pair.position]?.value ?? NONE, pair.wanted);
  if (isInOrder(pairs) || !startsLine(source.text, source.start(old.at))) return pairs.flatMap(inside);

  const lines = linesOfItems(source, entries);
  const places = pairs.flatMap(({ position }) => lines[position] ?? []).sort((a, b) => a.start - b.start);
  return pairs.flatMap((pair, index) => {
    const place = places[index];
    return place ? { ...place, text: applySplices(source.text, inTextOrder(inside(pair)), lines[pair.position]) } : [];
  });
}

/** The splices that give the lists in the node `at` the order that they have in `wanted`. No item comes or goes. */
export function reorderItems(source: ScannedText, at: number, wanted: Node | undefined): Splice[] {
  if (!wanted || !source.isCollection(at) || source.has(at, Trait.Flow)) return [];
  const old = readNode(source, at);
  if (equal(old, wanted)) return [];
  if (source.form(at) === Form.Mapping) {
    const entries = readEntries(source, at);
    return entries.flatMap(({ key, value }) => reorderItems(source, value, child(wanted, source.keyText(key))));
  }
  return old instanceof Sequence && wanted instanceof Sequence ? reorderList(source, old, wanted) : [];
}

/** Tells the keys that a map has written in it from those that its merges (`<<`) bring in. */
import { type Addition, type Entry, readEntries } from './entry';
import { entriesOf, Mapping, mergedMaps, type Node } from './node';
import type { ScannedText } from './source';
import { equal } from './value';

export interface WrittenMap {
  readonly entries: readonly Entry[];
  /** The entries that are no merges, by their key. Of duplicates, the last. */
  readonly own: ReadonlyMap<string, Entry>;
  /** The `<<` entries. */
  readonly merges: ReadonlySet<Entry>;
  /** The keys and values that the merges bring in. */
  readonly inherited: Mapping;
}

export function readWrittenMap(source: ScannedText, at: number): WrittenMap {
  const entries = readEntries(source, at);
  const own = new Map<string, Entry>();
  const merges = new Set<Entry>();
  for (const entry of entries) {
    if (mergedMaps(source, entry.key)) merges.add(entry);
    else own.set(source.keyText(entry.key), entry);
  }
  const merged = [...merges].flatMap(({ key }) => mergedMaps(source, key) ?? []);
  // The first merged map that has a key wins, while in `Mapping.of` the last pair does.
  const inherited = Mapping.of(merged.flatMap((map) => map.entries()).reverse());
  return { entries, own, merges, inherited };
}

/**
 * The wanted keys that the entries which stay do not provide, each placed after the key that comes before it.
 * @param expand Sees the keys of a merge that is written out, and may change them.
 */
export function missingKeys(
  { entries, own, merges, inherited }: WrittenMap,
  wanted: Mapping,
  expand: (aliased: Node) => Node,
): Addition[] {
  const additions: Addition[] = [];
  const removedMerge = [...merges].find((merge) => merge.removed);
  if (removedMerge) {
    const onceInherited = wanted.filter((key) => !own.has(key) && inherited.get(key) !== undefined);
    for (const [key, value] of entriesOf(expand(onceInherited))) {
      additions.push({ key, value, owner: wanted, after: removedMerge });
    }
  }

  const lastOwnPosition = wanted.keys.findLastIndex((key) => own.has(key));
  let previous: Entry | undefined;
  wanted.entries().forEach(([key, value], position) => {
    if (own.has(key)) {
      previous = own.get(key);
      return;
    }
    const isProvided = removedMerge ? inherited.get(key) !== undefined : equal(value, inherited.get(key));
    if (isProvided) return;
    // Some parsers let a merge override the keys before it, so in a map with a merge new keys go last.
    const goesLast = position > lastOwnPosition || merges.size > 0;
    additions.push({ key, value, owner: wanted, after: goesLast ? entries.at(-1) : previous });
  });
  return additions;
}

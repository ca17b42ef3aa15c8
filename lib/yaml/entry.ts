/** The entries of a collection as they stand in the text, and the edits that are planned for them. */
import { groupBy } from './group-by';
import { endsLine, skipTrivia, startsLine } from './lines';
import type { NewEntry } from './render';
import { Form, NONE, type ScannedText, Trait } from './source';

/** A key with its value, or a dash with its item. `key` and `value` are nodes of the source. */
export interface Entry {
  /** At the key, or at the dash. */
  readonly start: number;
  readonly end: number;
  /** NONE for a list item. */
  readonly key: number;
  readonly value: number;
  removed: boolean;
  /** The comments that take the place of a removed entry. */
  leftComments?: readonly string[];
  /** New entries that follow this entry. */
  added: NewEntry[] | undefined;
}

/** A change to a collection that keeps at least one of its entries, or else its brackets. */
export interface CollectionEdit {
  readonly collection: number;
  readonly entries: readonly Entry[];
  /** New entries that come before the first entry that is kept. Only kept entries have `added` ones. */
  readonly leading: readonly NewEntry[];
}

export interface Addition extends NewEntry {
  /** The entry that it follows, which may be one that is removed. Undefined if it comes before all entries. */
  readonly after: Entry | undefined;
}

/** Hands each addition to the nearest entry at or before its own that is kept. */
export function placeAdditions(
  collection: number,
  entries: readonly Entry[],
  additions: readonly Addition[],
): CollectionEdit {
  const byEntry = groupBy(additions, ({ after }) => after);
  let leading: NewEntry[] = byEntry.get(undefined) ?? [];
  let lastKept: Entry | undefined;
  for (const entry of entries) {
    if (!entry.removed) lastKept = entry;
    const newEntries = byEntry.get(entry);
    if (!newEntries) continue;
    if (lastKept) lastKept.added = (lastKept.added ?? []).concat(newEntries);
    else leading = leading.concat(newEntries);
  }
  return { collection, entries, leading };
}

/** The entries of the map or list `at`, none of them edited yet. */
export function readEntries(source: ScannedText, at: number): Entry[] {
  const { text } = source;
  const isMapping = source.form(at) === Form.Mapping;
  const isFlow = source.has(at, Trait.Flow);
  const entries: Entry[] = [];
  let previousEnd = source.start(at) + (isFlow ? '['.length : 0);
  let node = at + 1;
  while (node < source.next(at)) {
    let start = skipTrivia(text, previousEnd);
    if (isFlow && text[start] === ',') start = skipTrivia(text, start + 1);
    const key = isMapping ? node : NONE;
    const value = isMapping ? source.next(node) : node;
    const end = source.end(value);
    entries.push({ start, end, key, value, removed: false, added: undefined });
    previousEnd = end;
    node = source.next(value);
  }
  return entries;
}

/** The entry whose value is this node; undefined for a document's root. */
export function entryOf(source: ScannedText, at: number): Entry | undefined {
  const parent = source.parent(at);
  return parent === NONE ? undefined : readEntries(source, parent).find(({ value }) => value === at);
}

/** Just after the entry's colon or dash; undefined for a key that has no colon. */
export function indicatorEnd(source: ScannedText, entry: Entry): number | undefined {
  if (entry.key === NONE) return entry.start + 1;
  const colon = skipTrivia(source.text, source.end(entry.key));
  return colon < entry.end && source.text[colon] === ':' ? colon + 1 : undefined;
}

export function commaAfter(text: string, entry: Entry): number | undefined {
  const offset = skipTrivia(text, entry.end);
  return text[offset] === ',' ? offset : undefined;
}

export function endWithComma(text: string, entry: Entry): number {
  const comma = commaAfter(text, entry);
  return comma === undefined ? entry.end : comma + 1;
}

/** Whether an entry in brackets shares its lines with no other, nor with a bracket. */
export function ownsItsLines(text: string, entry: Entry): boolean {
  return startsLine(text, entry.start) && endsLine(text, endWithComma(text, entry));
}

/** The map in `[a: b]`, which has no brackets to put more into. */
export function isBarePair(source: ScannedText, at: number): boolean {
  return source.form(at) === Form.Mapping && source.has(at, Trait.Flow) && source.text[source.start(at)] !== '{';
}

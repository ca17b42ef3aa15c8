/**
 * js-yaml returns an object per token, all at once, which for a large text costs more in memory and garbage
 * collection than the parsing does. So a text is parsed in batches, cut between documents or between the items of a
 * top-level list. A cut is only a guess: unless the parser confirms it, the rest of the text is parsed in one go.
 */
import { COLLECTION_STYLE, type Event, EVENT_ID } from 'js-yaml';
import { YamlError } from './error';
import { parseLeniently } from './lenient';
import { column } from './lines';

export interface Batch {
  readonly events: readonly Event[];
  /** Added to an event's offset, gives the offset in the whole text. */
  readonly shift: number;
}

const BATCH_SIZE = 32 * 1024;
const SMALLEST_BATCH = 256;

/** Put before a batch that starts inside the list, this opens a document, a map, a key and the list again. */
const REOPEN = 'k:\n';
const REOPEN_EVENTS = 4;
/** A batch that stops inside the list ends by closing the list, the map and the document. */
const CLOSE_EVENTS = 3;

const OTHER_AT_MARGIN = /\n(?![ #\r\n]|- |$)/;

function endsInTopLevelList(text: string, events: readonly Event[], listColumn: number): boolean {
  const open: Event[] = [];
  for (let at = 0; at < events.length - CLOSE_EVENTS; at++) {
    const event = events[at];
    if (event?.type === EVENT_ID.POP) open.pop();
    else if (event && event.type !== EVENT_ID.SCALAR && event.type !== EVENT_ID.ALIAS) open.push(event);
  }
  const [, map, list] = open;
  return (
    open.length === CLOSE_EVENTS &&
    map?.type === EVENT_ID.MAPPING &&
    column(text, map.start) === 0 &&
    list?.type === EVENT_ID.SEQUENCE &&
    list.style === COLLECTION_STYLE.BLOCK &&
    column(text, list.start) === listColumn
  );
}

/** Matches the line break before a place to cut. Directives hold for what follows them, so they rule cuts out. */
function cutPattern(text: string): RegExp | undefined {
  if (/^\uFEFF?%/.test(text) || text.includes('\n%')) return undefined;
  if (text.includes('\n---', BATCH_SIZE)) return /\n---\s/g;
  const listIndent = /^\w+:\r?\n( *)- /m.exec(text)?.[1];
  return listIndent === undefined ? undefined : new RegExp(`\\n(${listIndent})- `, 'g');
}

export function* parseInBatches(text: string): Generator<Batch> {
  let cuts = text.length > BATCH_SIZE ? cutPattern(text) : undefined;
  let prefix = '';
  let size = BATCH_SIZE;
  for (let start = 0; start < text.length;) {
    if (cuts) cuts.lastIndex = start + size;
    const cut = cuts?.exec(text);
    const end = cut ? cut.index + 1 : text.length;
    const listIndent = cut?.[1];
    const batch = prefix + text.slice(start, end);
    const shift = start - prefix.length;
    // Each repair parses its batch again, so batches stay small while repairs are needed.
    size = Math.min(size * 2, BATCH_SIZE);
    const events = parseLeniently(batch, () => (size = SMALLEST_BATCH));

    // A batch that starts in the list, and has nothing else at the left margin, ends in it too.
    const isConfirmed = (parsed: Event[]): boolean =>
      listIndent === undefined ||
      (prefix !== '' && !OTHER_AT_MARGIN.test(batch)) ||
      endsInTopLevelList(batch, parsed, listIndent.length);
    if (Array.isArray(events) && isConfirmed(events)) {
      if (listIndent !== undefined) events.length -= CLOSE_EVENTS;
      yield { events: prefix ? events.slice(REOPEN_EVENTS) : events, shift };
      prefix = listIndent === undefined ? '' : REOPEN;
      start = end;
    } else if (cut) {
      cuts = undefined;
    } else if (!Array.isArray(events)) {
      throw new YamlError(events.reason, text, events.offset + shift);
    }
  }
}

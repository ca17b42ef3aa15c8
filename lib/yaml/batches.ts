/**
 * js-yaml returns an object per token, all at once, which for a large text costs more in memory and garbage
 * collection than the parsing does. So a text is parsed in batches, cut between documents or between the items of a
 * top-level list. A cut is only a guess. If the parser does not confirm it, a longer batch is tried, and then the rest of
 * the text in one go. At each cut, the short cut of `common-forms.ts` takes as much as it can.
 */
import { COLLECTION_STYLE, type Event, EVENT_ID } from 'js-yaml';
import { YamlError } from './error';
import { isFailure, parseLeniently } from './lenient';
import { column } from './lines';

interface ParsedBatch {
  /** Where the batch starts in the whole text. */
  readonly start: number;
  readonly events: readonly Event[];
  /** Added to an event's offset, gives the offset in the whole text. */
  readonly shift: number;
}

interface BatchCut {
  /** The start of the line that opens the next batch. */
  readonly offset: number;
  /** The column of the dashes, for a cut between list items. Undefined for one between documents. */
  readonly listColumn: number | undefined;
}

export const DEFAULT_BATCH_SIZE = 32 * 1024;
/**
 * Batches grow from this size. They shrink to it after a repair, since each parses its batch again, and where the short
 * cut has got somewhere, so that it soon has its turn again.
 */
const SMALL_BATCH = 256;

/**
 * A batch that starts inside the list gets a key put before it: `- c\n- d\n` is parsed as `k:\n- c\n- d\n`. The events
 * that open the document, the map, the key and the list are then left out.
 */
const REOPEN_LIST = 'k:\n';
const REOPENING_EVENTS = 4;
/** A batch that stops inside the list ends by closing the list, the map and the document, which is left out too. */
const CLOSING_EVENTS = 3;

const FIRST_TOP_LEVEL_LIST = /^\w+:\r?\n(?<indent> *)- /m;

function hasDirectives(text: string): boolean {
  return /^\uFEFF?%/.test(text) || text.includes('\n%');
}

const BETWEEN_DOCUMENTS = /\n---[ \t\r\n]/g;

/** Matches the line break before a place to cut. Undefined for a text that is parsed in one go. */
function cutPattern(text: string, batchSize: number): RegExp | undefined {
  // Directives hold for what follows them, so they rule cuts out.
  if (text.length <= batchSize || hasDirectives(text)) return undefined;
  if (text.includes('\n---', batchSize)) return BETWEEN_DOCUMENTS;
  const indent = FIRST_TOP_LEVEL_LIST.exec(text)?.groups?.indent;
  return indent === undefined ? undefined : new RegExp(`\\n(?<indent>${indent})- `, 'g');
}

function nextCut(text: string, pattern: RegExp, from: number): BatchCut | undefined {
  pattern.lastIndex = from;
  const found = pattern.exec(text);
  return found ? { offset: found.index + 1, listColumn: found.groups?.indent?.length } : undefined;
}

/** The document and the collections that are still open when only the closing events are left, outermost first. */
function openAtEnd(events: readonly Event[]): Event[] {
  const open: Event[] = [];
  for (const event of events.slice(0, -CLOSING_EVENTS)) {
    if (event.type === EVENT_ID.POP) open.pop();
    else if (event.type !== EVENT_ID.SCALAR && event.type !== EVENT_ID.ALIAS) open.push(event);
  }
  return open;
}

/** Whether the batch ends in a block list that has its dashes at this column and is a value of the document's map. */
function endsInTopLevelList(batch: string, events: readonly Event[], listColumn: number): boolean {
  const open = openAtEnd(events);
  const [document, map, list] = open;
  return (
    open.length === CLOSING_EVENTS &&
    document?.type === EVENT_ID.DOCUMENT &&
    !document.explicitEnd &&
    map?.type === EVENT_ID.MAPPING &&
    column(batch, map.start) === 0 &&
    list?.type === EVENT_ID.SEQUENCE &&
    list.style === COLLECTION_STYLE.BLOCK &&
    column(batch, list.start) === listColumn
  );
}

/** Whether a batch that parsed was cut in a right place. Between documents, parsing is proof enough. */
function confirmsCut(batch: string, events: readonly Event[], { listColumn }: BatchCut): boolean {
  return listColumn === undefined || endsInTopLevelList(batch, events, listColumn);
}

/**
 * The events of the text, a batch at a time. Throws a YamlError for text that cannot be read.
 * @param batchSize A batch ends at the first place to cut after this many characters, at the most.
 * @param shortCut May read on from a cut by other means. It returns the cut at which it stopped, or the end of the text.
 */
export function* parseInBatches(
  text: string,
  batchSize: number,
  shortCut: (offset: number) => number,
): Generator<ParsedBatch> {
  let pattern = cutPattern(text, batchSize);
  const smallSize = Math.min(SMALL_BATCH, batchSize);
  let size = smallSize;
  let start = 0;
  let startsInList = false;
  while (start < text.length) {
    // The short cut takes a document whole or not at all, so one with a long list is first opened here.
    const opensList = pattern !== undefined && pattern !== BETWEEN_DOCUMENTS && !startsInList;
    const reached = opensList ? start : shortCut(start);
    if (reached === text.length) return;
    if (reached > start) size = smallSize;
    start = reached;

    const cut = pattern && nextCut(text, pattern, start + size);
    const end = cut?.offset ?? text.length;
    const prefix = startsInList ? REOPEN_LIST : '';
    const batch = prefix + text.slice(start, end);
    const shift = start - prefix.length;

    const { outcome, repaired } = parseLeniently(batch);
    if (cut && (isFailure(outcome) || !confirmsCut(batch, outcome, cut))) {
      // The guess was wrong, as for a dash inside a string. Parse again with a full batch, and then without cuts.
      if (size === batchSize) pattern = undefined;
      size = batchSize;
      continue;
    }
    size = repaired ? smallSize : Math.min(size * 2, batchSize);
    if (isFailure(outcome)) throw new YamlError(outcome.reason, text, outcome.offset + shift);

    const endsInList = cut?.listColumn !== undefined;
    const firstEvent = startsInList ? REOPENING_EVENTS : 0;
    const eventsEnd = endsInList ? outcome.length - CLOSING_EVENTS : outcome.length;
    yield { start, events: outcome.slice(firstEvent, eventsEnd), shift };
    start = end;
    startsInList = endsInList;
  }
}

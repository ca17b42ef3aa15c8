/** An edit to a text is a list of splices, which are made in many places and applied in one. */
import { countUpTo } from './lines';

/** Puts `text` in place of the characters from `start` up to `end`. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export function insertion(offset: number, text: string): Splice {
  return { start: offset, end: offset, text };
}

export function deletion(start: number, end: number): Splice {
  return { start, end, text: '' };
}

function doesSomething({ start, end, text }: Splice): boolean {
  return start < end || text !== '';
}

/**
 * Sorts splices by their place, and leaves out those that do nothing. Insertions at one offset keep the order in which
 * they were made, inner before outer, and come before a splice that removes text from there.
 */
export function inTextOrder(splices: readonly Splice[]): Splice[] {
  return splices.filter(doesSomething).sort((a, b) => a.start - b.start || a.end - b.end);
}

/**
 * A comment may follow a quote, bracket or comma without a space, but would be part of an unquoted value. So one that
 * an edit gives a new neighbour gets a space: without its comma, `yes,# why` becomes `yes # why`.
 * @param splices In text order.
 */
export function setCommentsApart(text: string, splices: Splice[]): Splice[] {
  if (!splices.some(({ end }) => text[end] === '#')) return splices;
  let previousEnd = 0;
  let lastCharacter = '';
  return splices.map((splice, position) => {
    if (splice.start > previousEnd) lastCharacter = text.charAt(splice.start - 1);
    lastCharacter = splice.text.at(-1) ?? lastCharacter;
    previousEnd = splice.end;
    const meetsComment = text[splice.end] === '#' && splices[position + 1]?.start !== splice.end;
    return meetsComment && /\S/.test(lastCharacter) ? { ...splice, text: `${splice.text} ` } : splice;
  });
}

/**
 * The text with the splices made. Two that overlap are a fault in the code that made them, so this throws.
 * @param splices In text order.
 * @param stretch The part of the text to give. It holds all the splices.
 */
export function applySplices(
  text: string,
  splices: readonly Splice[],
  stretch = { start: 0, end: text.length },
): string {
  const parts: string[] = [];
  let cursor = stretch.start;
  for (const splice of splices) {
    if (splice.start < cursor) throw new Error(`two edits overlap at offset ${splice.start} of the YAML text`);
    parts.push(text.slice(cursor, splice.start), splice.text);
    cursor = splice.end;
  }
  parts.push(text.slice(cursor, stretch.end));
  return parts.join('');
}

/**
 * Gives a test for whether the character at an offset is removed by one of the splices.
 * @param splices In text order.
 */
export function removedBy(splices: readonly Splice[]): (offset: number) => boolean {
  const starts = splices.map(({ start }) => start);
  return (offset) => {
    const nearest = splices[countUpTo(starts, offset) - 1];
    return nearest !== undefined && offset < nearest.end;
  };
}

/**
 * Splices are made for a text that ends with a line break. This fits them to texts that may lack it, by making one
 * splice of those that reach the end. To add `b: 2` to `a: 1`, "b: 2\n" at offset 5 becomes "\nb: 2" at offset 4.
 * @param splices In text order. They turn `before` into `after`, apart from the final line break of either.
 */
export function fitToEnds(splices: readonly Splice[], before: string, after: string): Splice[] {
  const fitted: Splice[] = [];
  // How much longer the splices so far have made the text.
  let growth = 0;
  let restStart = before.length;
  for (const splice of splices) {
    const growthWithSplice = growth + splice.text.length - (splice.end - splice.start);
    if (splice.end > before.length || splice.end + growthWithSplice > after.length) {
      restStart = splice.start;
      break;
    }
    fitted.push(splice);
    growth = growthWithSplice;
  }
  const start = Math.min(restStart, before.length, after.length - growth);
  const rest = { start, end: before.length, text: after.slice(start + growth) };
  if (doesSomething(rest)) fitted.push(rest);
  return fitted;
}

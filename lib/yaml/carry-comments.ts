/** Brings comments from one text to the same places in another, which holds the same value. */
import { commentsOf, endOnLine, type PlacedComment, tally } from './comment-places';
import { groupBy } from './group-by';
import {
  column,
  indentation,
  lineBreak,
  lineEnd,
  lineStart,
  nextLine,
  skipSpacesBack,
  skipTrivia,
  startsLine,
} from './lines';
import { matchWords } from './matching-words';
import type { Node } from './node';
import { NONE, type ScannedText } from './source';
import { deletion, insertion, type Splice } from './splice';

/** Comments of the target are grouped by the line that they are beside or above. */
function placeKey(target: ScannedText, { word, isBeside }: PlacedComment): string {
  if (word === NONE) return 'closing';
  const offset = isBeside ? endOnLine(target, word) : target.start(word);
  return `${isBeside ? 'beside' : 'above'} ${lineStart(target.text, offset)}`;
}

function writeBeside(target: ScannedText, { word, text }: PlacedComment, old: PlacedComment | undefined): Splice {
  const end = lineEnd(target.text, endOnLine(target, word));
  if (old) return { start: old.offset, end, text };
  return { start: skipSpacesBack(target.text, end), end, text: ` ${text}` };
}

/**
 * Puts lines above a word, or at the end. They take the place of the comments right there that `isGone`.
 * @param present The comments that the target has in that place.
 */
function writeLines(
  target: ScannedText,
  comments: readonly [PlacedComment, ...PlacedComment[]],
  present: readonly PlacedComment[],
  isGone: (comment: PlacedComment) => boolean,
): Splice[] {
  const { text } = target;
  const [{ word }] = comments;
  const offset = word === NONE ? text.length : lineStart(text, target.start(word));
  const indent = word === NONE ? ' '.repeat(column(text, target.start(0))) : indentation(text, offset);
  const eol = lineBreak(text, target.start(0));
  const lines = comments.map((comment) => indent + comment.text + eol).join('');

  const removals: Splice[] = [];
  let top = offset;
  for (const comment of present.toReversed()) {
    if (nextLine(text, comment.offset) !== top) break;
    const end = top;
    top = lineStart(text, comment.offset);
    if (startsLine(text, comment.offset) && isGone(comment)) removals.push(deletion(top, end));
  }
  return [...removals, insertion(removals[0]?.end ?? offset, lines)];
}

/**
 * The splices that give a node of the target those comments of the model that it lacks. A comment that the target has
 * as often as the model, only somewhere else, is not lacking.
 * @param model It equals the node `root` of the target, and is or was made from the nodes of one text.
 * @param only For a model that a program has printed, the comments that it has written. No others are carried.
 */
export function carryComments(model: Node, target: ScannedText, root: number, only?: ReadonlySet<string>): Splice[] {
  const { source: from } = model;
  const ofModel = from ? commentsOf(from, model.at, only !== undefined) : [];
  if (!from || ofModel.length === 0) return [];
  const ofTarget = commentsOf(target, root);
  const [inModel, inTarget] = [tally(ofModel), tally(ofTarget)];
  const isLacking = ({ text }: PlacedComment): boolean => (inTarget.get(text) ?? 0) < (inModel.get(text) ?? 0);
  const lacking = ofModel.filter((comment) => isLacking(comment) && (only?.has(comment.text) ?? true));
  if (lacking.length === 0) return [];

  const words = matchWords(from, model, target, root);
  const present = groupBy(ofTarget, (comment) => placeKey(target, comment));
  const usedLines = new Set<string>();
  const carried: PlacedComment[] = [];
  for (const comment of lacking) {
    const word = words.get(comment.word);
    if (word === undefined || (word === NONE && root !== 0) || !isLacking(comment)) continue;
    const placed = { ...comment, word };
    const place = placeKey(target, placed);
    const there = present.get(place) ?? [];
    if (there.some(({ text }) => text === comment.text)) continue;
    // A line has room for one comment beside it.
    const isFull = usedLines.has(place) || there.some(({ text }) => inModel.has(text));
    usedLines.add(place);
    inTarget.set(comment.text, (inTarget.get(comment.text) ?? 0) + 1);
    carried.push({ ...placed, isBeside: placed.isBeside && !isFull });
  }
  return [...groupBy(carried, (comment) => placeKey(target, comment))].flatMap(([place, comments]) => {
    const there = present.get(place) ?? [];
    const [first] = comments;
    if (first.isBeside) return writeBeside(target, first, there[0]);
    return writeLines(target, comments, there, ({ text }) => !inModel.has(text));
  });
}

function isAboveListItem({ text }: ScannedText, { offset, isBeside }: PlacedComment): boolean {
  const following = skipTrivia(text, offset);
  return (
    !isBeside && /^-\s/.test(text.slice(following, following + 2)) && column(text, following) === column(text, offset)
  );
}

/**
 * An edit leaves a comment above a list item in its line, even if the item moves or gets another before it. These
 * splices delete such comments, so that `carryComments` puts them above their item again.
 */
export function strandedComments(model: Node, target: ScannedText): Splice[] {
  const { source: from } = model;
  const aboveItems = from ? commentsOf(from, model.at).filter((comment) => isAboveListItem(from, comment)) : [];
  if (!from || aboveItems.length === 0) return [];
  const words = matchWords(from, model, target, 0);
  const present = commentsOf(target, 0).filter(({ offset }) => startsLine(target.text, offset));
  const idOf = (comment: PlacedComment): string => `${placeKey(target, comment)} ${comment.text}`;
  const byPlace = groupBy(present, idOf);
  const inPlace = new Set<PlacedComment>();
  const strays: string[] = [];
  for (const comment of aboveItems) {
    const word = words.get(comment.word);
    const there = word === undefined ? undefined : byPlace.get(idOf({ ...comment, word }))?.shift();
    if (there) inPlace.add(there);
    else if (word !== undefined) strays.push(comment.text);
  }
  const others = groupBy(
    present.filter((comment) => !inPlace.has(comment)),
    ({ text }) => text,
  );
  return strays
    .flatMap((text) => others.get(text)?.shift() ?? [])
    .map(({ offset }) => deletion(lineStart(target.text, offset), nextLine(target.text, offset)));
}

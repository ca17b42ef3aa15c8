/** Fills in the fields that a comment marks, as a person would in an editor. */
import { keepingAnchor } from './anchors';
import { carryComments } from './carry-comments';
import { commentsOf, type PlacedComment } from './comment-places';
import { commentText } from './comments';
import { ShapeError, YamlError } from './error';
import { currentText, objectIn, revise, textBehind } from './excerpt';
import { pathTo } from './inspect';
import { MAX_DEPTH, TOO_DEEP } from './limits';
import { skipSpaces } from './lines';
import { mergeValues, withoutJsonSpelling } from './merge';
import { BlockString, isAbsent, type Mapping, type Node, readNode, Scalar, Sequence, SpelledScalar } from './node';
import { Patcher } from './patch';
import { getIn, type Path } from './path';
import { replaceNode } from './replace';
import { canBePlain, doubleQuoted, isPrintableLine, singleQuoted } from './scalar';
import { Form, NONE, type ScannedText, Trait } from './source';
import type { Splice } from './splice';
import { Stream } from './stream';

/** A scalar or a list that has a marking comment beside it. */
export interface MarkedField {
  readonly path: Path;
  /** What the comment says after the mark. */
  readonly note: string;
  /** The characters of a scalar. Undefined for a list. */
  readonly text: string | undefined;
  /**
   * Gives the field this text. A scalar keeps its quotes, so without any the text decides its type. A list takes a list
   * in YAML, and nothing for an empty one; for anything else this returns false. Aliases of the field change with it.
   */
  readonly fill: (text: string) => boolean;
}

function isKey(source: ScannedText, word: number): boolean {
  const map = source.parent(word);
  if (source.form(map) !== Form.Mapping) return false;
  let key = map + 1;
  while (key < word) key = source.nextKey(key);
  return key === word;
}

/** The value that a comment marks: the scalar before it, or the list whose key or closing bracket is there. */
function valueMarkedBy(source: ScannedText, { word, isBeside }: PlacedComment): number | undefined {
  if (!isBeside) return undefined;
  if (isKey(source, word)) return source.form(word + 1) === Form.Sequence ? word + 1 : undefined;
  const isWritten = source.start(word) < source.end(word);
  return isWritten && source.form(word) !== Form.Alias ? word : undefined;
}

/** The comments that start with the mark, by the value that each is about, in the order of the text. */
function marksIn(source: ScannedText, root: number, mark: string): [number, string][] {
  const afterBrackets = new Map<number, number>();
  for (let at = root; at < source.next(root); at++) {
    if (source.has(at, Trait.Flow)) afterBrackets.set(skipSpaces(source.text, source.end(at)), at);
  }
  const isListUnderKey = (at: number): boolean =>
    source.form(at) === Form.Sequence && source.parent(at) !== NONE && source.form(source.parent(at)) === Form.Mapping;
  const marks = commentsOf(source, root).flatMap((comment): [number, string][] => {
    const text = commentText(source.text, comment.offset);
    if (!text.startsWith(mark)) return [];
    const at = afterBrackets.get(comment.offset) ?? valueMarkedBy(source, comment);
    return at === undefined || (source.isCollection(at) && !isListUnderKey(at))
      ? []
      : [[at, text.slice(mark.length).trim()]];
  });
  return [...new Map(marks)].sort(([a], [b]) => a - b);
}

/** The text in the style of the scalar at `at`, as far as that style can hold it. */
function inStyleOf(source: ScannedText, at: number, text: string): Scalar {
  const form = source.form(at);
  const isDoubleQuoted = source.spelling(at).startsWith('"');
  const wantsBlock = form === Form.BlockScalar || (form === Form.Plain && text.includes('\n'));
  if (text !== '' && wantsBlock) return new BlockString(text, false);
  if (text === '' || isDoubleQuoted || !isPrintableLine(text)) return new SpelledScalar(text, doubleQuoted(text));
  return new SpelledScalar(text, form === Form.Plain && canBePlain(text) ? text : singleQuoted(text));
}

function fillScalar(source: ScannedText, at: number, text: string): Splice[] {
  const isThereAlready = source.scalarText(at) === text && source.tag(at) === undefined;
  return isThereAlready ? [] : keepingAnchor(source, at, replaceNode(source, at, inStyleOf(source, at, text)));
}

class Filler {
  constructor(
    private readonly mark: string,
    private readonly visit: (field: MarkedField) => void,
  ) {}

  /** An excerpt of the node `root`, whose path is `way`. Undefined if nothing in it changes. */
  fillAll(source: ScannedText, root: number, way: Path): ScannedText | undefined {
    if (way.length > MAX_DEPTH) throw new ShapeError(`a list is ${TOO_DEEP}`);
    const splices: Splice[] = [];
    const lists = new Map<Path, Sequence>();
    let filledUpTo = 0;
    for (const [at, note] of marksIn(source, root, this.mark)) {
      if (at < filledUpTo) continue;
      const ownPath = pathTo(source, root, at);
      const path = [...way, ...ownPath];
      const fillList = (text: string): boolean => {
        const list = this.readList(text, path);
        if (!list) return false;
        new Patcher(source, (node) => node, splices, true).patch(at, mergeValues(readNode(source, at), list));
        lists.set(ownPath, list);
        filledUpTo = source.next(at);
        return true;
      };
      const fill = (text: string): boolean => {
        splices.push(...fillScalar(source, at, text));
        return true;
      };
      if (source.isCollection(at)) this.visit({ path, note, text: undefined, fill: fillList });
      else this.visit({ path, note, text: source.scalarText(at), fill });
    }
    const filled = splices.length > 0 ? revise(source, splices, root) : undefined;
    return (filled ? withCommentsOfLists(filled, 0, lists) : withCommentsOfLists(source, root, lists)) ?? filled;
  }

  /** The list in a text, with its own marked fields filled in. */
  private readList(text: string, path: Path): Sequence | undefined {
    const stream = Stream.tryToRead(text);
    const [list] = stream?.documents ?? [];
    if (!stream || stream.documents.length > 1) return undefined;
    if (isAbsent(list)) return Sequence.of([]);
    const filled =
      list instanceof Sequence
        ? withoutJsonSpelling(readNode(this.fillAll(stream.source, 0, path) ?? stream.source, 0))
        : list;
    return filled instanceof Sequence ? filled : undefined;
  }
}

/** Undefined if the lists lack none. */
function withCommentsOfLists(
  source: ScannedText,
  root: number,
  lists: ReadonlyMap<Path, Sequence>,
): ScannedText | undefined {
  const splices = [...lists].flatMap(([path, list]) => {
    const written = getIn(readNode(source, root), path);
    // A list in brackets has the mark itself beside it, and no room for more.
    return written?.source === source && source.isBlockCollection(written.at)
      ? carryComments(list, source, written.at)
      : [];
  });
  return splices.length > 0 ? revise(source, splices, root) : undefined;
}

/**
 * Shows `visit` each field of the object that has a comment beside it which starts with `mark`, and returns the object
 * with what was filled in. The fields inside a list that is filled in are those of the new list.
 * @param expand Sees the value of each alias that earlier edits have made it necessary to write out.
 */
export function fillMarkedFields(
  object: Mapping,
  mark: string,
  visit: (field: MarkedField) => void,
  expand?: (aliased: Node) => Node,
): Mapping {
  const current = textBehind(object).includes(mark) ? currentText(object, expand) : undefined;
  if (!current) return object;
  try {
    const filled = new Filler(mark, visit).fillAll(current.source, current.at, []);
    return filled ? objectIn(filled) : object;
  } catch (error) {
    // As when a list that held an anchor has been replaced.
    throw error instanceof YamlError ? new ShapeError(`the new values leave broken YAML: ${error.reason}`) : error;
  }
}

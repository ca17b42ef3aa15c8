/** Splices that write new text in place of a whole node, in the style of the old. */
import { replaceInBlock } from './block';
import { commentText, markRemoved, ownComments } from './comments';
import { type Entry, entryOf, readEntries } from './entry';
import { appendInBrackets, editFlow, replaceInFlow } from './flow';
import { indentation, lineBreak } from './lines';
import { Mapping, type Node, readNode, Scalar, type Sequence, SpelledScalar } from './node';
import { documentLines, flowValue, asNewEntries, onOneLine } from './render';
import { doubleQuoted, singleQuoted } from './scalar';
import { Form, type ScannedText, Trait } from './source';
import type { Splice } from './splice';
import { blockStyle, flowStyle } from './style';

/** Whether the node has brackets that fit `wanted`, and comments of its own between them. */
function bracketsHoldComments(source: ScannedText, at: number, wanted: Mapping | Sequence): boolean {
  const bracket = wanted instanceof Mapping ? '{' : '[';
  const start = source.start(at);
  const bracketsFit = source.has(at, Trait.Flow) && source.text[start] === bracket;
  return bracketsFit && ownComments(source, at, wanted, start, source.end(at)).length > 0;
}

const PRINTABLE_ASCII = /^[ -~]*$/;

/** A new string in place of a quoted one is quoted the same way. */
function keepQuotes(source: ScannedText, at: number, wanted: Node): Node {
  const isNewString = wanted instanceof Scalar && !wanted.implicit && !wanted.source;
  if (source.form(at) !== Form.Quoted || !isNewString || !PRINTABLE_ASCII.test(wanted.text)) return wanted;
  const quote = source.text[source.start(at)] === "'" ? singleQuoted : doubleQuoted;
  return new SpelledScalar(wanted.text, quote(wanted.text));
}

/** Exchanges all the entries between two brackets, and leaves the rest of the text there. */
function refill(source: ScannedText, collection: number, wanted: Mapping | Sequence): Splice[] {
  const entries = readEntries(source, collection);
  for (const entry of entries) markRemoved(source, entry, wanted);
  const removals = editFlow(source, { collection, entries, leading: [] });
  return [...removals, appendInBrackets(source, collection, asNewEntries(wanted))];
}

function replaceRoot(source: ScannedText, at: number, value: Node): Splice {
  const start = source.outerStart(at);
  const end = source.end(at);
  const style = blockStyle(source, at, end);
  // A comment on the last line would become part of a block scalar.
  const blockScalars = style.blockScalars && source.text[end] !== '#';
  const lines = documentLines(value, { indent: style.indent, listIndent: style.listIndent, blockScalars });
  const newLine = lineBreak(source.text, end) + indentation(source.text, start);
  const comments = ownComments(source, at, value, start, end).map((comment) => commentText(source.text, comment));
  return { start, end, text: [...comments, ...lines].join(newLine) };
}

/** @param slot The entry whose value the node is. A document's root has none. */
export function replaceNode(
  source: ScannedText,
  at: number,
  wanted: Node,
  slot: Entry | undefined = entryOf(source, at),
): Splice[] {
  if (!(wanted instanceof Scalar) && bracketsHoldComments(source, at, wanted)) return refill(source, at, wanted);
  const value = keepQuotes(source, at, wanted);
  // `{}` and `[]` are the only way to write an empty collection, so they say nothing about the author's style.
  const authorChoseBrackets = source.has(at, Trait.Flow) && (!slot || source.hasChildren(at));
  const keepsBrackets = authorChoseBrackets && !(wanted instanceof Scalar);
  const isInsideBrackets = source.has(source.parent(at), Trait.Flow);
  if (keepsBrackets || isInsideBrackets) return [replaceInFlow(source, at, value, slot)];
  return slot ? replaceInBlock(source, slot, value) : [replaceRoot(source, at, value)];
}

/** Writes a key that is an alias, or holds one, as its value. */
export function writeOutKey(source: ScannedText, at: number): Splice {
  const text = flowValue(readNode(source, at), onOneLine(flowStyle(source, at))).join('');
  return { start: source.outerStart(at), end: source.end(at), text };
}

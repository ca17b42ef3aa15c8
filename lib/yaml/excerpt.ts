/**
 * Nodes hold values alone. For an edit to comments, or one that aliases are to follow, an object's text is cut out,
 * changed and read again. Such an excerpt is a node like any other, but it is printed with its own text: where it was
 * cut out, or, once it is detached, as a new document.
 */
import { DEFAULT_BATCH_SIZE } from './batches';
import { commentsOf } from './comment-places';
import { extentOf, hasExtent, textOfExtent } from './extent';
import { column } from './lines';
import { Mapping, type Node, originOf, readNode } from './node';
import { Patcher } from './patch';
import { type BlockStyle, DEFAULT_BLOCK, documentLines } from './render';
import { scan } from './scan';
import { type ScannedText, Trait } from './source';
import type { Splice } from './splice';

const LINE_BREAK = /\r\n?|\n/;

const asIs = (node: Node): Node => node;

/** The text that the object was read from, if it has lines of its own there that are fit for a YAML file. */
function reusableSource({ source, at }: Node): ScannedText | undefined {
  if (!source || !hasExtent(source, at)) return undefined;
  const isJson = source.has(at, Trait.Json) && commentsOf(source, at).length === 0;
  return isJson ? undefined : source;
}

/** The text that the object was read from, with its comments and without its edits. Empty if it has none of its own. */
export function textBehind(object: Node): string {
  const source = reusableSource(object);
  if (!source) return '';
  const { start, end } = extentOf(source, object.at);
  return source.text.slice(start, end);
}

function read(text: string, excerpt: ScannedText['excerpt']): ScannedText {
  const source = scan(text, DEFAULT_BATCH_SIZE);
  source.excerpt = excerpt;
  return source;
}

/**
 * The object as it is now, in a text of its own. Undefined for one that has no text to start from.
 * @param expand Sees the value of each alias that has to be written out.
 */
export function cutOut(object: Node, expand = asIs): ScannedText | undefined {
  const source = reusableSource(object);
  if (!source) return undefined;
  const { at } = object;
  return read(Patcher.ownText(source, at, object, expand), source.excerpt ?? { home: { source, at } });
}

/** A text and the node in it that say what the object is now. Mostly that is where it was read, which spares a parse. */
export function currentText(object: Mapping, expand = asIs): { source: ScannedText; at: number } | undefined {
  const source = reusableSource(object);
  const standsAlone = source && !source.unterminated && !source.has(object.at, Trait.Aliases);
  if (standsAlone && !object.edited) return { source, at: object.at };
  const excerpt = cutOut(object, expand);
  return excerpt && { source: excerpt, at: 0 };
}

/** An excerpt of the object at `at`, with the splices made. Throws a YamlError if they break the text. */
export function revise(source: ScannedText, splices: readonly Splice[], at = 0): ScannedText {
  return read(textOfExtent(source, at, splices), source.excerpt ?? { home: { source, at } });
}

export function objectIn(excerpt: ScannedText): Mapping {
  const object = readNode(excerpt, 0);
  if (!(object instanceof Mapping)) throw new TypeError('an excerpt holds no map');
  return object;
}

/** The object's lines at the margin, with its edits and its comments. */
export function ownLines(object: Node): string[] {
  const source = reusableSource(object);
  if (!source) return documentLines(object, DEFAULT_BLOCK);
  const margin = new RegExp(`^ {0,${column(source.text, source.start(object.at))}}`);
  const lines = Patcher.ownText(source, object.at, object, asIs).split(LINE_BREAK).slice(0, -1);
  const firstFilled = lines.findIndex((line) => line.trim() !== '');
  return lines.slice(firstFilled).map((line) => line.replace(margin, ''));
}

/** The comments above the `---` that opens a file, such as its licence. */
function headerAbove(object: Node): string[] {
  const { source, at } = originOf(object);
  if (!source || at !== 0) return [];
  const lines = source.text.slice(0, extentOf(source, at).start).split(LINE_BREAK);
  const comments = lines.map((line) => line.trim()).filter((line) => line.startsWith('#'));
  return comments.length > 0 ? [...comments, ''] : [];
}

/** The same object, which now takes its comments and its layout along to whichever file it is written to. */
export function detached(object: Mapping): Mapping {
  if (!reusableSource(object)) return object;
  return objectIn(read(`${[...headerAbove(object), ...ownLines(object)].join('\n')}\n`, {}));
}

/** The lines of a document that is new to its file. */
export function newDocumentLines(document: Node, style: BlockStyle): string[] {
  const isDetached = document.at === 0 && document.source?.excerpt && !document.source.excerpt.home;
  return isDetached ? ownLines(document) : documentLines(document, style);
}

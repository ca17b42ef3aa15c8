import { DEFAULT_BATCH_SIZE } from './batches';
import { chompLastScalar, closingComments } from './block';
import { appendDocument, dropDocument } from './documents';
import { YamlError } from './error';
import { newDocumentLines } from './excerpt';
import { isAbsent, type Node, readNode } from './node';
import { Patcher } from './patch';
import { DEFAULT_BLOCK, flowValue, INDENTED_JSON } from './render';
import { scan } from './scan';
import type { ScannedText } from './source';
import { applySplices, fitToEnds, inTextOrder, removedBy, setCommentsApart, type Splice } from './splice';
import { equal } from './value';

interface ReadOptions {
  /** About how many characters are parsed at a time. It changes the speed and the memory used, never the result. */
  readonly batchSize?: number;
}

interface PrintOptions {
  /** Sees the value of each alias that has to be written out. */
  readonly expand?: (aliased: Node) => Node;
  /** Block maps whose closing comments are left out. */
  readonly withoutClosingComments?: readonly Node[];
}

interface Printed {
  readonly text: string;
  /** What turns the text that was read into `text`, exactly. They are in order, and none overlaps another. */
  readonly splices: readonly Splice[];
}

/** Lines up with the documents of a stream: undefined drops one, and further ones are appended. */
type WantedDocuments = readonly (Node | undefined)[];

const FINAL_LINE_BREAK = /(\r\n?|\n)$/;
const BLOCK_SCALAR_INDICATOR = /[|>]/;

/** The text of a new file with these documents. */
export function writeDocuments(documents: readonly Node[]): string {
  return documents.map((document) => `${newDocumentLines(document, DEFAULT_BLOCK).join('\n')}\n`).join('---\n');
}

/** The text of a new JSON file. */
export function writeJson(document: Node): string {
  return `${flowValue(document, INDENTED_JSON).join('\n')}\n`;
}

/** The documents of a YAML or JSON text, and the way back from edited documents to that text. */
export class Stream {
  readonly source: ScannedText;
  readonly documents: readonly Node[];

  /** Throws a YamlError for text that cannot be read. */
  constructor(text: string, { batchSize = DEFAULT_BATCH_SIZE }: ReadOptions = {}) {
    this.source = scan(text, batchSize);
    this.documents = this.source.roots.map((root) => readNode(this.source, root));
  }

  /** Undefined for text that cannot be read. */
  static tryToRead(text: string): Stream | undefined {
    try {
      return new Stream(text);
    } catch (error) {
      if (error instanceof YamlError) return undefined;
      throw error;
    }
  }

  /** The documents, less the empty ones. */
  get filledDocuments(): Node[] {
    return this.documents.filter((document) => !isAbsent(document));
  }

  /**
   * The text, changed no more than it takes to mean `wanted`.
   * @param wanted Lines up with `documents`: undefined drops one, and further ones are appended.
   */
  print(wanted: WantedDocuments, { expand = (node) => node, withoutClosingComments = [] }: PrintOptions = {}): Printed {
    const { source } = this;
    const edits = this.editDocuments(wanted, expand);
    const splices = this.alsoDeleteClosingComments(edits, withoutClosingComments);
    if (source.unterminated) return this.printUnterminated(splices, wanted);
    return { text: applySplices(source.text, splices), splices };
  }

  /** Whether the documents are these, empty ones aside. */
  means(wanted: WantedDocuments): boolean {
    const expected = wanted.filter((document) => !isAbsent(document));
    const actual = this.filledDocuments;
    return (
      expected.length === actual.length && expected.every((document, position) => equal(document, actual[position]))
    );
  }

  private editDocuments(wanted: WantedDocuments, expand: (aliased: Node) => Node): Splice[] {
    const { source } = this;
    const splices: Splice[] = [];
    const patcher = new Patcher(source, expand, splices);
    const linedUp = Math.min(wanted.length, source.roots.length);
    const isDropped = (position: number): boolean => position < linedUp && wanted[position] === undefined;
    wanted.forEach((document, position) => {
      const root = source.roots[position];
      if (isDropped(position)) splices.push(dropDocument(source, position, isDropped(position + 1)));
      else if (document && root !== undefined) patcher.patch(root, document);
      else if (document) splices.push(appendDocument(source, position, document));
    });
    return setCommentsApart(source.text, inTextOrder(splices));
  }

  private alsoDeleteClosingComments(edits: Splice[], maps: readonly Node[]): Splice[] {
    if (maps.length === 0) return edits;
    const { source } = this;
    // A map and its alias are one place in the text.
    const places = new Set(maps.filter((map) => map.source === source).map((map) => map.at));
    const comments = [...places].flatMap((at) => closingComments(source, at));
    // An edit that removes a map, or rewrites what holds it, has taken its comments along.
    const isRemoved = removedBy(edits);
    return inTextOrder(edits.concat(comments.filter(({ start }) => !isRemoved(start))));
  }

  /** A last line without a line break stays without, unless that would change the value of a block scalar. */
  private printUnterminated(edits: Splice[], wanted: WantedDocuments): Printed {
    const { source } = this;
    const original = source.text.slice(0, source.givenLength);
    const unterminated = applySplices(source.text, edits).replace(FINAL_LINE_BREAK, '');
    const mayHoldBlockScalar = source.encoded.size > 0 || edits.some(({ text }) => BLOCK_SCALAR_INDICATOR.test(text));
    if (!mayHoldBlockScalar || new Stream(unterminated).means(wanted)) {
      return { text: unterminated, splices: fitToEnds(edits, original, unterminated) };
    }

    const chomp = chompLastScalar(source);
    const isRemoved = removedBy(edits);
    const splices = chomp && !isRemoved(chomp.start) ? inTextOrder([...edits, chomp]) : edits;
    const terminated = applySplices(source.text, splices);
    return { text: terminated, splices: fitToEnds(splices, original, terminated) };
  }
}

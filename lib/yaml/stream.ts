import { closingComments } from './block';
import { deletion, insertion, type Splice } from './entry';
import { lineBreak, lineStart, nextLine } from './lines';
import { isAbsent, type Node, readNode } from './node';
import { Patcher } from './patch';
import { DEFAULT_BLOCK, documentLines } from './render';
import { scan } from './scan';
import { Form, type Source } from './source';
import { blockStyle } from './style';
import { equal } from './value';

export interface Printed {
  readonly text: string;
  /** The changes to the old text, in order. */
  readonly splices: readonly Splice[];
}

export interface PrintOptions {
  /** Sees the value of each alias that has to be written out. */
  readonly expand?: (aliased: Node) => Node;
  /** Block maps whose closing comments are left out. */
  readonly withoutClosingComments?: readonly Node[];
}

/** Splices that start at one place keep the order in which they were made, inner before outer. Deletions may overlap. */
function applySplices(text: string, splices: Splice[]): string {
  splices.sort((a, b) => a.start - b.start || Number(a.end > a.start) - Number(b.end > b.start));
  const parts: string[] = [];
  let cursor = 0;
  for (const splice of splices) {
    parts.push(text.slice(cursor, Math.max(cursor, splice.start)), splice.text);
    cursor = Math.max(cursor, splice.end);
  }
  parts.push(text.slice(cursor));
  return parts.join('');
}

/** The text of a new file with these documents. */
export function writeDocuments(documents: readonly Node[]): string {
  return documents.map((document) => `${documentLines(document, DEFAULT_BLOCK).join('\n')}\n`).join('---\n');
}

/** The documents of a YAML or JSON text, and the way back from edited documents to that text. */
export class Stream {
  readonly source: Source;
  readonly documents: readonly Node[];

  /** Throws a YamlError for text that cannot be read. */
  constructor(text: string) {
    this.source = scan(text);
    this.documents = this.source.roots.map((root) => readNode(this.source, root));
  }

  /**
   * The text, changed no more than it takes to mean `wanted`, which lines up with `documents`: undefined drops one, and
   * further ones are appended.
   */
  print(
    wanted: readonly (Node | undefined)[],
    { expand = (node) => node, withoutClosingComments = [] }: PrintOptions = {},
  ): Printed {
    const { source } = this;
    const patcher = new Patcher(source, expand);
    const { splices } = patcher;
    for (const node of withoutClosingComments)
      if (node.source === source) splices.push(closingComments(source, node.at));
    wanted.forEach((document, position) => {
      const root = source.roots[position];
      if (root === undefined) {
        if (document) splices.push(this.appended(document, position > 0));
      } else if (document) patcher.patch(root, document);
      else splices.push(this.dropped(root, source.roots[position - 1]));
    });
    if (!source.unterminated) return { text: applySplices(source.text, splices), splices };

    // The last line stays without a line break, unless that would change the value of a block scalar.
    const bare = applySplices(source.text, splices).replace(/(\r\n?|\n)$/, '');
    if (source.encoded.size === 0 && !splices.some(({ text }) => /[|>]/.test(text))) return { text: bare, splices };
    if (new Stream(bare).means(wanted)) return { text: bare, splices };
    splices.push(...this.chompLastScalar(splices));
    return { text: applySplices(source.text, splices), splices };
  }

  /** Whether the documents are these, empty ones aside. */
  means(wanted: readonly (Node | undefined)[]): boolean {
    const expected = wanted.filter((document) => !isAbsent(document));
    const actual = this.documents.filter((document) => !isAbsent(document));
    return (
      expected.length === actual.length && expected.every((document, position) => equal(document, actual[position]))
    );
  }

  private appended(document: Node, separate: boolean): Splice {
    const { source } = this;
    const eol = lineBreak(source.text, 0);
    const style = source.size > 0 ? blockStyle(source, 0, source.text.length) : DEFAULT_BLOCK;
    return insertion(
      source.text.length,
      [...(separate ? ['---'] : []), ...documentLines(document, style), ''].join(eol),
    );
  }

  /** A document goes with the `---` before it. The first goes with the one after, and leaves the file's header. */
  private dropped(root: number, previous: number | undefined): Splice {
    const { source } = this;
    const { text } = source;
    const markers = /^---(?=\s)/gm;
    markers.lastIndex = source.end(root);
    const end = markers.exec(text)?.index ?? text.length;
    const start = lineStart(text, source.outerStart(root));
    if (previous === undefined)
      return deletion(start, /^---\s*$/.test(text.slice(end, nextLine(text, end))) ? nextLine(text, end) : end);
    const gapStart = source.end(previous);
    markers.lastIndex = 0;
    const marker = [...text.slice(gapStart, nextLine(text, start)).matchAll(markers)].at(-1);
    return deletion(marker ? gapStart + marker.index : start, end);
  }

  /** A block scalar that ended the text without a line break must not gain one from the lines put after it. */
  private chompLastScalar(splices: readonly Splice[]): Splice[] {
    const { source } = this;
    const last = source.size - 1;
    const start = source.start(last);
    if (source.form(last) !== Form.BlockScalar || !source.endsUnterminated(last)) return [];
    if (splices.some((splice) => splice.start <= start && start < splice.end)) return [];
    const header = /^.[\d+-]*/.exec(source.spelling(last))?.[0] ?? '';
    return [{ start, end: start + header.length, text: `${header.replace(/[+-]/, '')}-` }];
  }
}

/**
 * A short cut past js-yaml, for the forms that most manifests keep to: block maps and lists, comments, `|` and `>`
 * blocks, and scalars and brackets that end on their line. js-yaml takes a character at a time, in code that a short
 * run leaves cold. Here patterns take a token at a time, and its row goes straight into the table.
 *
 * It adds the rows that js-yaml's events would give, and never calls a text wrong. At anything else, an anchor as much as
 * a mistake, it takes back the document or list item that it was reading, and leaves that to js-yaml.
 */
import { CHOMPING_MODE, EVENT_ID, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { MAX_DEPTH, MIB } from './limits';
import { Form, NONE, type ScannedText, Trait } from './source';

/** How much is read in one go. Nothing this short or this shallow can break a limit, so none is checked here. */
const MAX_LENGTH = MIB;
const MAX_LEVELS = MAX_DEPTH / 2;

const token = (pattern: string): RegExp => new RegExp(pattern, 'y');

/** Without control characters, byte order marks and surrogates. */
const BEYOND_ASCII = '\\u00a0-\\ud7ff';
const ANY = `[\\t -~${BEYOND_ASCII}]`;
/** Neither a space nor a colon. */
const IN_WORD = `[!-9;-~${BEYOND_ASCII}]`;

/** No indicator, and nothing like the document markers `---` and `...`. */
const PLAIN_START = `(?:[\\w/$(+<=^~${BEYOND_ASCII}]|--?\\w|\\.[\\w/])`;
/** A colon with no space after it, or spaces with no comment after them. */
const BETWEEN_WORDS = '(?::(?![ \\n])| +(?![#: \\n]))';
const PLAIN = token(`${PLAIN_START}${IN_WORD}*(?:${BETWEEN_WORDS}${IN_WORD}*)*`);
/** None of the characters that may mean something between brackets. */
const IN_BRACKETS = `[\\w./$=*${BEYOND_ASCII}-]`;
const PLAIN_IN_BRACKETS = token(`${PLAIN_START}${IN_BRACKETS}*(?: +${IN_BRACKETS}+)*`);

/** Neither `"` nor `\`. */
const IN_DOUBLE_QUOTES = `[ !#-[\\]-~${BEYOND_ASCII}]`;
const IN_SINGLE_QUOTES = `[ -&(-~${BEYOND_ASCII}]`;
const QUOTED = token(`"${IN_DOUBLE_QUOTES}*"|'${IN_SINGLE_QUOTES}*'(?!')`);
const QUOTED_WITH_ESCAPES = token(`"(?:${IN_DOUBLE_QUOTES}|\\\\["\\\\nrt])*"|'(?:${IN_SINGLE_QUOTES}|'')*'`);

const BLOCK_SCALAR_HEADER = /[|>][+-]?\n/y;
const REST_OF_LINE = token(`${ANY}*\\n`);

const COLON = /:(?: +|(?=\n))/y;
const DASH = /-(?: +|(?=\n))/y;
const COMMA = /, */y;
const SPACES = / */y;
const DOCUMENT_START = /---(?=\n)/y;
/** The end of a line, which may be a comment, and the lines without content that follow. */
const LINE_END = token(`(?: *(?:(?<![^ \\n])#${ANY}*)?\\n)+`);

/** In place of a column, at the end of a document. It is left of every collection, and so ends them all. */
const OUTSIDE = -1;

const UNCOMMON = new Error('this form is left to js-yaml');

function expect(isCommon: boolean): void {
  if (!isCommon) throw UNCOMMON;
}

/** What js-yaml needs to decode a scalar. */
function scalarEvent(style: ScalarEvent['style'], valueStart: number, valueEnd: number): ScalarEvent {
  return {
    type: EVENT_ID.SCALAR,
    valueStart,
    valueEnd,
    anchorStart: NONE,
    anchorEnd: NONE,
    tagStart: NONE,
    tagEnd: NONE,
    style,
    chomping: CHOMPING_MODE.CLIP,
    indent: NONE,
    fast: false,
  };
}

/** How far the short cut has got. */
export interface Progress {
  /** The start of the line that opens the next document or item, or the end of the text. */
  readonly offset: number;
  /** Where the last node ends. */
  readonly cursor: number;
}

/**
 * A method that reads a value in a block collection goes on to the content of the next line. A `level` is the column of
 * that collection's keys or dashes.
 */
class Reader {
  /** Ends where the reader has to stop. Every line needs its line break, so what is cut off there is uncommon. */
  private readonly text: string;
  private lineStart: number;
  /** Where the content of the current line starts. */
  private column = 0;
  private cursor = 0;
  private depth = 0;

  constructor(
    private readonly source: ScannedText,
    private at: number,
  ) {
    this.text = source.text.slice(0, at + MAX_LENGTH);
    this.lineStart = at;
  }

  /** @param list The block list whose items come next, or NONE if documents do. */
  read(list: number): Progress | undefined {
    const { source } = this;
    let progress: Progress | undefined;
    let { size } = source;
    try {
      if (!this.endLine()) this.startLine();
      while (this.at < source.text.length) {
        if (list === NONE) this.document();
        else this.itemBeforeAnother(list);
        progress = { offset: this.lineStart, cursor: this.cursor };
        size = source.size;
      }
    } catch (error) {
      if (error !== UNCOMMON) throw error;
      source.truncate(size);
    }
    return progress;
  }

  private document(): void {
    const root = this.source.size;
    if (this.column === OUTSIDE) expect(this.take(DOCUMENT_START) && this.endLine());
    expect(this.column === 0);
    this.blockCollection(NONE);
    expect(this.column === OUTSIDE);
    this.source.roots.push(root);
  }

  /** The last item is left, so that js-yaml starts inside the list and closes it. */
  private itemBeforeAnother(list: number): void {
    const level = this.column;
    this.item(list, level);
    expect(this.column === level && this.sees(DASH));
  }

  private sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  private take(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  private startLine(): void {
    this.lineStart = this.at;
    this.take(SPACES);
    this.column = this.at - this.lineStart;
    if (this.column > 0) return;
    if (this.at === this.source.text.length || this.sees(DOCUMENT_START)) this.column = OUTSIDE;
  }

  /** Goes on to the next line with content, unless this one has more. */
  private endLine(): boolean {
    if (!this.take(LINE_END)) return false;
    this.startLine();
    return true;
  }

  private add(form: Form, start: number, end: number, parent: number): number {
    this.cursor = end;
    return this.source.append(form, start, end, parent);
  }

  private open(form: Form, parent: number): number {
    this.depth++;
    expect(this.depth <= MAX_LEVELS);
    return this.add(form, this.at, this.at, parent);
  }

  private close(collection: number): void {
    this.depth--;
    this.source.close(collection, this.cursor);
  }

  private blockCollection(parent: number): void {
    if (this.sees(DASH)) this.blockList(parent);
    else this.blockMap(parent);
  }

  private blockMap(parent: number): void {
    const level = this.at - this.lineStart;
    const map = this.open(Form.Mapping, parent);
    do {
      expect(this.scalar(PLAIN, map) && this.take(COLON));
      const afterColon = this.cursor + 1;
      if (!this.endLine()) this.valueBeside(map, level);
      else if (this.column > level) this.blockCollection(map);
      else if (this.column === level && this.sees(DASH)) this.blockList(map);
      else this.add(Form.Plain, afterColon, afterColon, map);
    } while (this.column === level);
    // A line further in would continue a scalar, or be a mistake.
    expect(this.column < level);
    this.close(map);
  }

  private blockList(parent: number): void {
    const level = this.column;
    const list = this.open(Form.Sequence, parent);
    do this.item(list, level);
    while (this.column === level && this.sees(DASH));
    expect(this.column <= level);
    this.close(list);
  }

  private item(list: number, level: number): void {
    expect(this.take(DASH));
    const start = this.at;
    const startsWithKey = (this.take(PLAIN) || this.take(QUOTED_WITH_ESCAPES)) && this.sees(COLON);
    this.at = start;
    if (startsWithKey) this.blockMap(list);
    else this.valueBeside(list, level);
  }

  /** A value that starts on the line of its colon or dash. */
  private valueBeside(parent: number, level: number): void {
    if (this.scalar(PLAIN, parent) || this.brackets(parent)) expect(this.endLine());
    else this.blockScalar(parent, level);
  }

  private scalar(plain: RegExp, parent: number): boolean {
    const start = this.at;
    if (this.take(plain)) this.add(Form.Plain, start, this.at, parent);
    else if (this.take(QUOTED)) this.add(Form.Quoted, start, this.at, parent);
    else if (this.take(QUOTED_WITH_ESCAPES)) this.addWithEscapes(start, parent);
    else return false;
    return true;
  }

  private addWithEscapes(start: number, parent: number): void {
    const style = this.text[start] === '"' ? SCALAR_STYLE.DOUBLE_QUOTED : SCALAR_STYLE.SINGLE_QUOTED;
    const scalar = this.add(Form.Quoted, start, this.at, parent);
    this.source.markEncoded(scalar, scalarEvent(style, start + 1, this.at - 1));
  }

  private brackets(parent: number): boolean {
    const { text } = this;
    const isMap = text[this.at] === '{';
    if (!isMap && text[this.at] !== '[') return false;
    const closingBracket = isMap ? '}' : ']';
    const collection = this.open(isMap ? Form.Mapping : Form.Sequence, parent);
    this.source.mark(collection, Trait.Flow);
    this.at++;
    this.take(SPACES);
    const isJson = isMap && text[this.at] === '"';
    expect(!isJson);
    while (text[this.at] !== closingBracket) {
      if (isMap) expect(this.scalar(PLAIN_IN_BRACKETS, collection) && this.take(COLON));
      expect(this.scalar(PLAIN_IN_BRACKETS, collection) || this.brackets(collection));
      this.take(SPACES);
      expect(this.take(COMMA) || text[this.at] === closingBracket);
    }
    this.at++;
    this.cursor = this.at;
    this.close(collection);
    return true;
  }

  /** Its first line sets the indentation, and it has all lines up to one with content further left. */
  private blockScalar(parent: number, level: number): void {
    const { text, at: header } = this;
    expect(this.take(BLOCK_SCALAR_HEADER));
    const style = text[header] === '|' ? SCALAR_STYLE.LITERAL_BLOCK : SCALAR_STYLE.FOLDED_BLOCK;
    const event = scalarEvent(style, this.at, this.at);
    if (text[header + 1] === '-') event.chomping = CHOMPING_MODE.STRIP;
    if (text[header + 1] === '+') event.chomping = CHOMPING_MODE.KEEP;

    this.startLine();
    event.indent = this.column;
    expect(event.indent > level && text[this.at] !== '\n');
    let end = header;
    while (this.column >= event.indent || text[this.at] === '\n') {
      expect(this.take(REST_OF_LINE));
      const lineEnd = this.at - 1;
      const hasContent = lineEnd - this.lineStart > event.indent;
      if (hasContent || event.chomping === CHOMPING_MODE.KEEP) end = lineEnd;
      event.valueEnd = this.at;
      this.startLine();
    }
    this.source.markEncoded(this.add(Form.BlockScalar, header, end, parent), event);
    // Comments may follow.
    this.endLine();
  }
}

/**
 * Adds documents or list items to the table for as long as they have only the common forms. Undefined if it added none.
 * @param offset The start of the text, or of a line that opens a document or an item.
 * @param list The block list whose items come next, or NONE if documents do.
 */
export function readCommonForms(source: ScannedText, offset: number, list: number): Progress | undefined {
  return new Reader(source, offset).read(list);
}

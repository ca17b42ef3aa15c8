/** Writes nodes as new text. A scalar that was read somewhere keeps its spelling; comments and anchors stay behind. */
import { BlockString, Mapping, type Node, Scalar } from './node';
import { doubleQuoted, fitsBlock, isSafeInFlow, isSafePlain } from './scalar';
import { Form, Trait } from './source';
import { originalKey, originalSpelling } from './spelling';
import { toNode, type Value } from './value';

export interface BlockStyle {
  /** How far a nested map is indented. */
  readonly indent: number;
  /** How far a list's dashes are indented from its key. */
  readonly listIndent: number;
  /** False where the text that follows would become part of a block scalar. */
  readonly blockScalars: boolean;
}

export interface FlowStyle {
  readonly json: boolean;
  readonly colon: string;
  readonly comma: string;
  /** What stands inside each brace. */
  readonly padding: string;
  /** One level of indentation, where each entry gets a line of its own. */
  readonly step?: string;
}

/** As kpt and kubectl write new files. */
export const DEFAULT_BLOCK: BlockStyle = { indent: 2, listIndent: 0, blockScalars: true };
export const DEFAULT_FLOW: FlowStyle = { json: false, colon: ': ', comma: ', ', padding: '' };
export const INDENTED_JSON: FlowStyle = { ...DEFAULT_FLOW, json: true, step: '  ' };

/** The same style, without line breaks between entries. */
export function onOneLine(style: FlowStyle): FlowStyle {
  return { ...style, step: undefined };
}

/** What follows a dash starts this far in from it. */
const DASH_WIDTH = '- '.length;

/** A map entry that is to be written, or without a key a list item. */
export interface NewEntry {
  readonly key?: string | undefined;
  readonly value: Node;
  /** The map that the key comes from, for its spelling. */
  readonly owner?: Mapping;
}

function indentLines(lines: readonly string[], prefix: string): string[] {
  return lines.map((line) => (line === '' ? line : prefix + line));
}

/** Indents all lines but the first, which continues a line that has begun. */
function indentFurtherLines(lines: readonly string[], width: number): string[] {
  return indentLines(lines, ' '.repeat(width)).with(0, lines[0] ?? '');
}

export function asNewEntries(node: Exclude<Node, Scalar>): NewEntry[] {
  if (node instanceof Mapping)
    return node.values.map((value, position) => ({ key: node.keys[position], value, owner: node }));
  return node.items.map((value) => ({ value }));
}

function stringText(text: string, inFlow: boolean): string {
  const needsNoQuotes = isSafePlain(text) && (!inFlow || isSafeInFlow(text));
  return needsNoQuotes ? text : doubleQuoted(text);
}

/** At the margin, these would start or end a document. */
const DOCUMENT_MARKER = /^(---|\.\.\.)\s/;

/**
 * Kubernetes reads the keys `on` and `0644` as `true` and `420`, unless they have quotes or a tag. So a key that was
 * read without quotes gets none, and keeps its tag.
 */
function keyText(key: string, { value, owner }: NewEntry, inFlow: boolean): string {
  const asString = stringText(key, inFlow);
  const mayHaveTag = ((owner?.source ?? value.source)?.properties.size ?? 0) > 0;
  const original = asString !== key || mayHaveTag ? originalKey(key, value, owner) : undefined;
  if (!original) return asString;
  const wasPlain = key !== '' && originalSpelling(original) === key;
  const staysPlain = wasPlain && (inFlow ? isSafeInFlow(key) : !DOCUMENT_MARKER.test(key));
  return tagPrefix(original) + (staysPlain ? key : asString);
}

/** YAML looks no further than this for a key's colon. A longer key needs a `?` before it. */
const MAX_IMPLICIT_KEY_LENGTH = 1024;

function tagPrefix({ source, at }: Scalar): string {
  const tag = source?.tag(at);
  return tag === undefined ? '' : `${tag} `;
}

function inlineScalar(scalar: Scalar, inFlow: boolean): string {
  if (scalar.text === '' && !scalar.implicit) return '""';
  // A null may be written as nothing after a colon or dash, but not between commas.
  if (scalar.text === '' && inFlow) return 'null';
  const spelling = originalSpelling(scalar);
  if (spelling !== undefined) {
    const isQuoted = spelling.startsWith('"') || spelling.startsWith("'");
    if (!inFlow || isQuoted || isSafeInFlow(spelling)) return tagPrefix(scalar) + spelling;
  }
  return tagPrefix(scalar) + (typeof scalar.value === 'string' ? stringText(scalar.text, inFlow) : scalar.text);
}

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i;

/** A spelling that JSON lacks gives way to the value: `0644` becomes `420`, and `yes` becomes `true`. */
function jsonScalar({ value, text }: Scalar): string {
  if (typeof value === 'string') return doubleQuoted(value);
  return JSON_NUMBER.test(text) ? text : String(value);
}

/** The header and the unindented lines of a scalar that is best written as a block. */
function blockScalar(scalar: Scalar): string[] | undefined {
  const { text, source, at } = scalar;
  const wasBlock = source?.form(at) === Form.BlockScalar;
  const needsSeveralLines = text.includes('\n') && originalSpelling(scalar) === undefined;
  if (!(wasBlock || needsSeveralLines || scalar instanceof BlockString) || !fitsBlock(text)) return undefined;

  const chomping = text.endsWith('\n') ? '' : '-';
  const wasFolded = wasBlock && source.spelling(at).startsWith('>');
  if (wasFolded) {
    // The value no longer shows where the lines were folded, so they come from the old text.
    const oldText = source.spelling(at).trimEnd();
    const oldIndent = source.encoded.get(at)?.indent;
    const [, ...oldLines] = oldText.split(/\r\n?|\n/);
    return [`${tagPrefix(scalar)}>${chomping}`, ...oldLines.map((line) => line.slice(oldIndent))];
  }
  return [`${tagPrefix(scalar)}|${chomping}`, ...text.replace(/\n$/, '').split('\n')];
}

/** The lines of an entry inside brackets, without a comma. */
export function flowEntry(entry: NewEntry, style: FlowStyle): string[] {
  const { key, value } = entry;
  const lines = flowValue(value, style);
  if (key === undefined) return lines;
  const name = style.json ? doubleQuoted(key) : keyText(key, entry, true);
  const indicator = !style.json && name.length > MAX_IMPLICIT_KEY_LENGTH ? '? ' : '';
  return lines.with(0, indicator + name + style.colon + (lines[0] ?? ''));
}

function withComma(lines: readonly string[]): string[] {
  return lines.with(-1, `${lines.at(-1) ?? ''},`);
}

/** The lines of a value in brackets, or of a scalar that is fit for them. One line, unless the style has a `step`. */
export function flowValue(node: Node, style: FlowStyle): string[] {
  if (node instanceof Scalar) return [style.json ? jsonScalar(node) : inlineScalar(node, true)];
  const isMap = node instanceof Mapping;
  const open = isMap ? '{' : '[';
  const close = isMap ? '}' : ']';
  if (node.size === 0) return [open + close];
  const entries = asNewEntries(node).map((entry) => flowEntry(entry, style));
  if (style.step === undefined) {
    const padding = isMap ? style.padding : '';
    return [open + padding + entries.flat().join(style.comma) + padding + close];
  }
  const lines = entries.flatMap((entry, position) => (position < entries.length - 1 ? withComma(entry) : entry));
  return [open, ...indentLines(lines, style.step), close];
}

/** A value as YAML on one line, for a message that shows what to write. */
export function writeInline(value: Value): string {
  return flowValue(toNode(value), DEFAULT_FLOW).join('');
}

/** A short list or map that was written in brackets stays in brackets, unless that was only because it was JSON. */
function prefersFlow({ source, at, size }: Exclude<Node, Scalar>): boolean {
  if (size === 0) return true;
  if (!source?.has(at, Trait.Flow) || source.has(at, Trait.Json) || !source.hasChildren(at)) return false;
  return !/[\r\n]/.test(source.spelling(at));
}

/**
 * What follows a colon or a dash: first the rest of that line, which may be nothing, then further lines, indented
 * relative to the key or the dash.
 */
export function blockValue(node: Node, after: ':' | '-', style: BlockStyle): string[] {
  if (node instanceof Scalar) {
    const block = blockScalar(node);
    if (!block || !style.blockScalars) return [inlineScalar(node, false)];
    return indentFurtherLines(block, after === ':' ? style.indent : DASH_WIDTH);
  }
  if (prefersFlow(node)) return flowValue(node, DEFAULT_FLOW);
  const lines = blockCollection(node, style);
  if (after === '-') return indentFurtherLines(lines, DASH_WIDTH);
  const indent = node instanceof Mapping ? style.indent : style.listIndent;
  return ['', ...indentLines(lines, ' '.repeat(indent))];
}

/** Like `blockValue`, but comments can follow the first line without ending up inside the value. */
export function blockValueAfterComments(node: Node, after: ':' | '-', style: BlockStyle): string[] {
  if (node instanceof Scalar) return [inlineScalar(node, false)];
  if (after === ':' || prefersFlow(node)) return blockValue(node, after, style);
  return ['', ...indentLines(blockCollection(node, style), ' '.repeat(DASH_WIDTH))];
}

/** The lines of an entry of a block collection, with its key or dash at the margin. */
export function blockEntry(entry: NewEntry, style: BlockStyle): string[] {
  const { key, value } = entry;
  const lines = blockValue(value, key === undefined ? '-' : ':', style);
  const name = key === undefined ? undefined : keyText(key, entry, false);
  const isExplicit = name !== undefined && name.length > MAX_IMPLICIT_KEY_LENGTH;
  const lead = name === undefined ? '-' : `${isExplicit ? '' : name}:`;
  const head = lines[0] ?? '';
  lines[0] = head === '' ? lead : `${lead} ${head}`;
  return isExplicit ? [`? ${name}`, ...lines] : lines;
}

function blockCollection(node: Exclude<Node, Scalar>, style: BlockStyle): string[] {
  const lines: string[] = [];
  for (const entry of asNewEntries(node)) {
    for (const line of blockEntry(entry, style)) lines.push(line);
  }
  return lines;
}

/** The lines of a whole document. */
export function documentLines(node: Node, style: BlockStyle): string[] {
  return node instanceof Scalar || node.size === 0 ? flowValue(node, DEFAULT_FLOW) : blockCollection(node, style);
}

/** Writes nodes as new text. A scalar that was read somewhere keeps its spelling; comments and anchors stay behind. */
import { Mapping, type Node, Scalar, SpelledString } from './node';
import { doubleQuoted, fitsBlock, isSafeInFlow, isSafePlain } from './scalar';
import { Form, Trait } from './source';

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

/** A map entry, or without a key a list item. */
export interface Member {
  readonly key?: string | undefined;
  readonly value: Node;
  /** The map that the key comes from, for its spelling. */
  readonly owner?: Mapping;
}

function indentLines(lines: readonly string[], prefix: string): string[] {
  return lines.map((line) => (line === '' ? line : prefix + line));
}

function membersOf(node: Exclude<Node, Scalar>): Member[] {
  if (node instanceof Mapping)
    return node.values.map((value, position) => ({ key: node.keys[position], value, owner: node }));
  return node.items.map((value) => ({ value }));
}

/** The same few keys and values are written over and over. */
const safeStrings = new Set<string>();
const MAX_SAFE_STRINGS = 1000;

function stringText(text: string, inFlow: boolean): string {
  if (!safeStrings.has(text)) {
    if (!isSafePlain(text)) return doubleQuoted(text);
    if (safeStrings.size < MAX_SAFE_STRINGS) safeStrings.add(text);
  }
  return !inFlow || isSafeInFlow(text) ? text : doubleQuoted(text);
}

const plainKeys = new WeakMap<Mapping, Set<string>>();

/** Quoting a key such as `on` or `010` that was read without quotes would change what Kubernetes makes of it. */
function wasPlainKey(key: string, owner: Mapping): boolean {
  const { source, at } = owner;
  if (!source) return false;
  let keys = plainKeys.get(owner);
  if (!keys) {
    plainKeys.set(owner, (keys = new Set()));
    for (let each = at + 1; each < source.next(at); each = source.next(source.next(each))) {
      if (source.form(each) === Form.Plain && !source.isMergeKey(each)) keys.add(source.spelling(each));
    }
  }
  return key !== '' && keys.has(key);
}

function keyText(key: string, owner: Mapping | undefined, inFlow: boolean): string {
  const text = stringText(key, inFlow);
  return text !== key && owner && wasPlainKey(key, owner) && (!inFlow || isSafeInFlow(key)) ? key : text;
}

function tagPrefix({ source, at }: Scalar): string {
  const tag = source?.tag(at);
  return tag === undefined ? '' : `${tag} `;
}

function originalSpelling(scalar: Scalar): string | undefined {
  if (scalar instanceof SpelledString) return scalar.spelling;
  const { source, at } = scalar;
  if (!source || source.form(at) === Form.BlockScalar) return undefined;
  const spelling = source.spelling(at);
  return /[\r\n]/.test(spelling) ? undefined : spelling;
}

function inlineScalar(scalar: Scalar, inFlow: boolean): string {
  if (scalar.text === '' && (inFlow || !scalar.implicit)) return scalar.implicit ? 'null' : '""';
  const spelling = originalSpelling(scalar);
  if (spelling !== undefined && (!inFlow || /^["']/.test(spelling) || isSafeInFlow(spelling))) {
    return tagPrefix(scalar) + spelling;
  }
  return tagPrefix(scalar) + (typeof scalar.value === 'string' ? stringText(scalar.text, inFlow) : scalar.text);
}

function jsonScalar({ value, text }: Scalar): string {
  if (typeof value === 'string') return doubleQuoted(value);
  return /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i.test(text) ? text : String(value);
}

/** The header and the unindented lines of a scalar that is best written as a block. */
function blockScalar(scalar: Scalar): string[] | undefined {
  const { text, source, at } = scalar;
  const wasBlock = source?.form(at) === Form.BlockScalar;
  if (!(wasBlock || (text.includes('\n') && originalSpelling(scalar) === undefined)) || !fitsBlock(text)) {
    return undefined;
  }
  const chomping = text.endsWith('\n') ? '' : '-';
  if (wasBlock && source.spelling(at).startsWith('>')) {
    const lines = source
      .spelling(at)
      .trimEnd()
      .split(/\r\n?|\n/)
      .slice(1);
    return [`${tagPrefix(scalar)}>${chomping}`, ...lines.map((line) => line.slice(source.encoded.get(at)?.indent))];
  }
  return [`${tagPrefix(scalar)}|${chomping}`, ...text.replace(/\n$/, '').split('\n')];
}

export function flowMember({ key, value, owner }: Member, style: FlowStyle): string[] {
  const lines = flowValue(value, style);
  if (key === undefined) return lines;
  const name = style.json ? doubleQuoted(key) : keyText(key, owner, true);
  return lines.with(0, name + style.colon + (lines[0] ?? ''));
}

export function flowValue(node: Node, style: FlowStyle): string[] {
  if (node instanceof Scalar) return [style.json ? jsonScalar(node) : inlineScalar(node, true)];
  const [open, close, padding] = node instanceof Mapping ? ['{', '}', style.padding] : ['[', ']', ''];
  if (node.size === 0) return [open + close];
  const members = membersOf(node).map((member) => flowMember(member, style));
  if (style.step === undefined) return [open + padding + members.flat().join(style.comma) + padding + close];
  const lines = members.flatMap((member, position) =>
    position === members.length - 1 ? member : member.with(-1, `${member.at(-1) ?? ''},`),
  );
  return [open, ...indentLines(lines, style.step), close];
}

/** A short list or map that was written in brackets stays in brackets, unless that was only because it was JSON. */
function prefersFlow({ source, at, size }: Exclude<Node, Scalar>): boolean {
  if (size === 0) return true;
  if (!source?.has(at, Trait.Flow) || source.has(at, Trait.Json) || source.next(at) === at + 1) return false;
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
    return indentLines(block, ' '.repeat(after === ':' ? style.indent : 2)).with(0, block[0] ?? '');
  }
  if (prefersFlow(node)) return flowValue(node, DEFAULT_FLOW);
  const lines = blockCollection(node, style);
  if (after === '-') return indentLines(lines, '  ').with(0, lines[0] ?? '');
  return ['', ...indentLines(lines, ' '.repeat(node instanceof Mapping ? style.indent : style.listIndent))];
}

export function blockMember({ key, value, owner }: Member, style: BlockStyle): string[] {
  const lines = blockValue(value, key === undefined ? '-' : ':', style);
  const lead = key === undefined ? '-' : `${keyText(key, owner, false)}:`;
  const head = lines[0] ?? '';
  lines[0] = head === '' ? lead : `${lead} ${head}`;
  return lines;
}

function blockCollection(node: Exclude<Node, Scalar>, style: BlockStyle): string[] {
  const lines: string[] = [];
  for (const member of membersOf(node)) for (const line of blockMember(member, style)) lines.push(line);
  return lines;
}

/** The lines of a whole document. */
export function documentLines(node: Node, style: BlockStyle): string[] {
  return node instanceof Scalar || node.size === 0 ? flowValue(node, DEFAULT_FLOW) : blockCollection(node, style);
}

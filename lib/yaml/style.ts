/** Works out the style of the text around an edit, so that new text can follow it. */
import { column, indentation, skipTrivia, startsLine } from './lines';
import { type BlockStyle, DEFAULT_BLOCK, DEFAULT_FLOW, type FlowStyle } from './render';
import { Form, NONE, type ScannedText, Trait } from './source';

/** How many nodes of each enclosing collection to look at, so that an edit costs the same in any size of text. */
const REACH = 1000;

/** How far the nearest block collection of this form is indented from its key. */
function nearestIndent(source: ScannedText, at: number, form: Form): number | undefined {
  const { text } = source;
  const indentOf = (node: number): number | undefined => {
    const parent = source.parent(node);
    if (source.form(node) !== form || source.has(node, Trait.Flow) || parent === NONE) return undefined;
    if (source.form(parent) !== Form.Mapping) return undefined;
    return column(text, source.start(node)) - column(text, source.start(parent));
  };
  for (let scope = at; scope !== NONE; scope = source.parent(scope)) {
    // From a document's root the search goes on into the documents after it.
    const scopeEnd = source.parent(scope) === NONE ? source.size : source.next(scope);
    const end = Math.min(scopeEnd, scope + REACH);
    for (let node = scope; node < end; node++) {
      const indent = indentOf(node);
      if (indent !== undefined) return indent;
    }
  }
  return undefined;
}

/** Blank lines that hold spaces, and indented comments, would be read as part of a block scalar above them. */
const JOINS_A_BLOCK_SCALAR = /[\r\n]*[ \t]+[#\r\n]/y;

/** The style for text that goes into the node `at`, and is followed by the line at the offset `before`. */
export function blockStyle(source: ScannedText, at: number, before: number): BlockStyle {
  return new NearbyStyle(source, at, before);
}

/** Most edits add one line and need none of this, so each part is looked for only when asked. */
class NearbyStyle implements BlockStyle {
  private mapIndent?: number;
  private dashIndent?: number;

  constructor(
    private readonly source: ScannedText,
    private readonly at: number,
    private readonly before: number,
  ) {}

  get indent(): number {
    this.mapIndent ??= nearestIndent(this.source, this.at, Form.Mapping) ?? DEFAULT_BLOCK.indent;
    return this.mapIndent;
  }

  get listIndent(): number {
    this.dashIndent ??= nearestIndent(this.source, this.at, Form.Sequence) ?? DEFAULT_BLOCK.listIndent;
    return this.dashIndent;
  }

  get blockScalars(): boolean {
    JOINS_A_BLOCK_SCALAR.lastIndex = this.before;
    return !JOINS_A_BLOCK_SCALAR.test(this.source.text);
  }
}

/** Whether the nearest map, from `at` outwards, has no space after its first colon, as in `{"a":1}`. */
function isMinified(source: ScannedText, at: number): boolean {
  let map = at;
  while (map !== NONE && source.form(map) !== Form.Mapping) map = source.parent(map);
  const firstKey = map + 1;
  const colon = skipTrivia(source.text, source.end(firstKey));
  return /\S/.test(source.text.charAt(colon + 1));
}

/** How much further in than its bracket a collection's first entry stands; undefined if they share a line. */
function indentationStep(source: ScannedText, collection: number): string | undefined {
  const { text } = source;
  const firstEntry = source.outerStart(collection + 1);
  if (!startsLine(text, firstEntry)) return undefined;
  const outer = indentation(text, source.start(collection));
  return indentation(text, firstEntry).slice(outer.length);
}

/** The style of the nearest flow collection that has entries, from `at` outwards. */
export function flowStyle(source: ScannedText, at: number): FlowStyle {
  let model = at;
  while (model !== NONE && !source.hasChildren(model)) model = source.parent(model);
  if (!source.has(model, Trait.Flow)) return DEFAULT_FLOW;

  const json = source.has(model, Trait.Json);
  const minified = json && isMinified(source, model);
  return {
    json,
    colon: minified ? ':' : ': ',
    comma: minified ? ',' : ', ',
    padding: source.text.startsWith('{ ', source.start(model)) ? ' ' : '',
    step: json ? indentationStep(source, model) : undefined,
  };
}

/** Works out the style of the text around an edit, so that new text can follow it. */
import { column, indentation, skipTrivia, startsLine } from './lines';
import { type BlockStyle, DEFAULT_BLOCK, DEFAULT_FLOW, type FlowStyle } from './render';
import { Form, NONE, type Source, Trait } from './source';

/** How many nodes of each enclosing collection to look at, so that an edit costs the same in any size of text. */
const REACH = 1000;

/** How far the nearest block collection of this form is indented from its key. */
function nearestIndent(source: Source, at: number, form: Form): number | undefined {
  const { text } = source;
  const indentOf = (node: number): number | undefined => {
    const parent = source.parent(node);
    if (source.form(node) !== form || source.has(node, Trait.Flow) || parent === NONE) return undefined;
    if (source.form(parent) !== Form.Mapping) return undefined;
    return column(text, source.start(node)) - column(text, source.start(parent));
  };
  for (let scope = at; scope !== NONE; scope = source.parent(scope)) {
    const end = Math.min(source.parent(scope) === NONE ? source.size : source.next(scope), scope + REACH);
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
export function blockStyle(source: Source, at: number, before: number): BlockStyle {
  return new NearbyStyle(source, at, before);
}

/** Most edits add one line and need none of this, so each part is looked for only when asked. */
class NearbyStyle implements BlockStyle {
  private mapIndent?: number;
  private dashIndent?: number;

  constructor(
    private readonly source: Source,
    private readonly at: number,
    private readonly before: number,
  ) {}

  get indent(): number {
    return (this.mapIndent ??= nearestIndent(this.source, this.at, Form.Mapping) ?? DEFAULT_BLOCK.indent);
  }

  get listIndent(): number {
    return (this.dashIndent ??= nearestIndent(this.source, this.at, Form.Sequence) ?? DEFAULT_BLOCK.listIndent);
  }

  get blockScalars(): boolean {
    JOINS_A_BLOCK_SCALAR.lastIndex = this.before;
    return !JOINS_A_BLOCK_SCALAR.test(this.source.text);
  }
}

/** The style of the nearest flow collection that has entries, from `at` outwards. */
export function flowStyle(source: Source, at: number): FlowStyle {
  const { text } = source;
  let model = at;
  while (model !== NONE && source.next(model) === model + 1) model = source.parent(model);
  if (!source.has(model, Trait.Flow)) return DEFAULT_FLOW;

  const json = source.has(model, Trait.Json);
  const first = source.outerStart(model + 1);
  let map = model;
  while (map !== NONE && source.form(map) !== Form.Mapping) map = source.parent(map);
  const minified = json && /\S/.test(text.charAt(skipTrivia(text, source.end(map + 1)) + 1));
  const step =
    json && startsLine(text, first)
      ? indentation(text, first).slice(indentation(text, source.start(model)).length)
      : undefined;
  return {
    json,
    colon: minified ? ':' : ': ',
    comma: minified ? ',' : ', ',
    padding: text.startsWith('{ ', source.start(model)) ? ' ' : '',
    step,
  };
}

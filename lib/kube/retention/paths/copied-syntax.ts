/**
 * Parses the paths that users copy from elsewhere, which may be mixed:
 *
 *     .spec.ports[port=80,protocol="TCP"].name       the API server's conflict messages
 *     .webhooks[]? | select(.name == "a") | .rules   the part of jq that Argo CD's users write
 */
import { type Node, Scalar } from '../../../yaml';
import type { ParseError } from './segment';

/** A value at a path inside a list element. */
export interface Condition {
  readonly path: readonly string[];
  readonly value: Node;
  readonly isEqual: boolean;
}

export type Accessor =
  /** What stands between dots. The API server quotes nothing, so several words may be one key. */
  | { readonly kind: 'words'; readonly words: readonly string[] }
  | { readonly kind: 'key'; readonly key: string }
  | { readonly kind: 'each' }
  | { readonly kind: 'position'; readonly position: number }
  /** `[name="a"]`, or `[="a"]` in a list of scalars. */
  | { readonly kind: 'element'; readonly keys: readonly Condition[] }
  /** jq's `select`: all the comparisons of any one alternative hold. */
  | { readonly kind: 'select'; readonly alternatives: readonly (readonly Condition[])[] };

const STRING = String.raw`"(?:\\[^(]|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const NAME = String.raw`[A-Za-z_][\w-]*`;
const WORD = String.raw`[\w/:@+\u0080-\uffff-]+`;
const VALUE = String.raw`${STRING}|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null`;

const token = (pattern: string): RegExp => new RegExp(pattern, 'y');

const TOKENS = {
  names: token(String.raw`((?:\.${NAME})+)`),
  words: token(String.raw`((?:\.${WORD})+)`),
  quotedKey: token(String.raw`\.(${STRING})|\.?\[\s*(${STRING})\s*\]`),
  each: token(String.raw`\.?\[\*?\]`),
  position: token(String.raw`\.?\[(\d+)\]`),
  elementStart: token(String.raw`\[(?=(?:${NAME})?=)`),
  elementKey: token(String.raw`\s*(${NAME})?=`),
  selectStart: token(String.raw`\s*\|\s*select\s*\(\s*`),
  pipe: token(String.raw`\s*\|\s*(?=\.)`),
  optional: /\?/y,
  operator: /\s*([=!]=)\s*/y,
  value: token(`(${VALUE})`),
  and: /\s+and\s+/y,
  or: /\s+or\s+/y,
  comma: /,/y,
  elementEnd: /\]/y,
  selectEnd: /\s*\)/y,
};

const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.))/g;
const CONTROLS: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** The API server quotes as Go does, which is JSON's way with a few more escapes. */
function unquote(quoted: string): string {
  return quoted.slice(1, -1).replace(ESCAPE, (_, byte?: string, short?: string, long?: string, char?: string) => {
    const hex = byte ?? short ?? long;
    return hex === undefined ? (CONTROLS[char ?? ''] ?? char ?? '') : String.fromCodePoint(parseInt(hex, 16));
  });
}

class Unexpected extends Error {}

class Parser {
  offset = 0;

  constructor(private readonly text: string) {}

  /** Moves past the token if it comes next, and gives what it captured, or else ''. */
  private take(name: keyof typeof TOKENS): string | undefined {
    const pattern = TOKENS[name];
    pattern.lastIndex = this.offset;
    const match = pattern.exec(this.text);
    if (!match) return undefined;
    this.offset = pattern.lastIndex;
    return match[1] ?? match[2] ?? '';
  }

  private skip(name: keyof typeof TOKENS): boolean {
    return this.take(name) !== undefined;
  }

  private expect(name: keyof typeof TOKENS, description: string): string {
    const taken = this.take(name);
    if (taken === undefined) throw new Unexpected(`The parser expected ${description}.`);
    return taken;
  }

  private separatedBy<T>(separator: keyof typeof TOKENS, read: () => T): T[] {
    const all = [read()];
    while (this.skip(separator)) all.push(read());
    return all;
  }

  private value(): Node {
    const text = this.expect('value', 'a quoted string, a number, true, false or null');
    return /^["']/.test(text) ? new Scalar(unquote(text), false) : new Scalar(text, true);
  }

  private elementKey(): Condition {
    const key = this.expect('elementKey', 'a key and "="');
    return { path: key === '' ? [] : [key], value: this.value(), isEqual: true };
  }

  /** As in `.a.b["c"]?`. It has no keys for a dot alone, which is the element itself. */
  private pathInElement(): string[] {
    const path: string[] = [];
    let start: number;
    do {
      start = this.offset;
      path.push(...(this.take('names')?.split('.').slice(1) ?? []));
      const quoted = this.take('quotedKey');
      if (quoted !== undefined) path.push(unquote(quoted));
      this.skip('optional');
    } while (this.offset > start);
    if (path.length === 0 && this.text[this.offset] === '.') this.offset++;
    return path;
  }

  private condition(): Condition {
    const path = this.pathInElement();
    const operator = this.expect('operator', 'a comparison with == or !=, which is all that select may hold');
    return { path, value: this.value(), isEqual: operator === '==' };
  }

  private accessor(): Accessor {
    if (this.skip('selectStart')) {
      const alternatives = this.separatedBy('or', () => this.separatedBy('and', () => this.condition()));
      this.expect('selectEnd', '"and", "or" or ")"');
      return { kind: 'select', alternatives };
    }
    if (this.skip('elementStart')) {
      const keys = this.separatedBy('comma', () => this.elementKey());
      this.expect('elementEnd', '"," or "]"');
      return { kind: 'element', keys };
    }
    this.skip('pipe');
    if (this.skip('each')) return { kind: 'each' };
    const position = this.take('position');
    if (position !== undefined) return { kind: 'position', position: Number(position) };
    const quoted = this.take('quotedKey');
    if (quoted !== undefined) return { kind: 'key', key: unquote(quoted) };
    const words = this.expect('words', 'a key, brackets or "| select(…)"');
    return { kind: 'words', words: words.split('.').slice(1) };
  }

  accessors(): Accessor[] {
    const accessors: Accessor[] = [];
    do {
      accessors.push(this.accessor());
      this.skip('optional');
    } while (this.offset < this.text.length);
    return accessors;
  }
}

/**
 * Both syntaxes start with a dot. It is supplied only for a path with `[key=`, `]?` or `| select`, since any other is
 * likelier a slip, such as `spec/replicas`.
 */
const UNMISTAKABLE = /^\w.*(\[[\w-]*=|\]\?|\|\s*select)/;

export function parseCopiedPath(text: string): Accessor[] | ParseError {
  const dot = UNMISTAKABLE.test(text) ? '.' : '';
  const parser = new Parser(dot + text.trimEnd());
  try {
    return parser.accessors();
  } catch (error) {
    if (!(error instanceof Unexpected)) throw error;
    return { offset: parser.offset - dot.length, reason: error.message };
  }
}

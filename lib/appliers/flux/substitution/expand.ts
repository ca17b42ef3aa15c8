/** Flux's `${NAME}` and its bash-like forms, in a text. */
import { lengthOf, OPERATORS, orDefault } from './operators';

/** Undefined for a variable whose value cannot be known. It then stays as it is written. */
export type Lookup = (name: string) => string | undefined;

const TEXT = /[^$]+|\$(?![${])/y;
const NAME = /[\p{L}\p{Nd}_]+/uy;
const SIGN = /:[-=?+]|[=:]|[,^]{1,2}|\/[/#%]?|##?|%%?/y;
const OPENING = /\$\{/y;
const CLOSING = /\}/y;
const WORD = /(?:(?!\$\{)[^}])+/y;
const OFFSET = /(?:(?!\$\{)[^:}])+/y;
const OLD_TEXT = /(?:\$\$|\\[/\\]|(?!\$\{)[^/])+/y;
const NEW_TEXT = /(?:\$\$|(?!\$\{)[^}])+/y;
const ESCAPE = /\$(\$)|\\([/\\])/g;

/** Far more than anybody writes, and far less than the stack holds. */
const MAX_NESTING = 100;

class Malformed extends Error {}

class Expansion {
  private position = 0;
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly lookup: Lookup,
  ) {}

  whole(): string {
    let result = '';
    while (this.position < this.text.length) {
      result += this.take(TEXT) ?? (this.take(/\$\$/y) ? '$' : this.word(TEXT));
    }
    return result;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    const taken = pattern.exec(this.text)?.[0];
    this.position += taken?.length ?? 0;
    return taken;
  }

  private expect(pattern: RegExp): string {
    const taken = this.take(pattern);
    if (taken === undefined) throw new Malformed();
    return taken;
  }

  private get isAtClosing(): boolean {
    return this.text[this.position] === '}';
  }

  /** A variable, or else a text of this pattern. */
  private word(pattern: RegExp, { hasEscapes = false } = {}): string {
    const start = this.position;
    if (this.take(OPENING)) return this.variable() ?? this.text.slice(start, this.position);
    const text = this.expect(pattern);
    return hasEscapes ? text.replace(ESCAPE, '$1$2') : text;
  }

  private variable(): string | undefined {
    if (++this.depth > MAX_NESTING) throw new Malformed();
    const asksLength = this.take(/#/y) !== undefined;
    const value = this.lookup(this.expect(NAME));
    const sign = asksLength ? '' : (this.take(SIGN) ?? '');
    const words = this.wordsAfter(sign);
    this.expect(CLOSING);
    this.depth--;
    const operator = asksLength ? lengthOf : (OPERATORS[sign] ?? orDefault);
    return value === undefined ? undefined : operator(value, words);
  }

  private wordsAfter(sign: string): string[] {
    if (/^[,^]*$/.test(sign)) return [];
    if (/^[#%]/.test(sign)) return [this.word(WORD)];
    if (sign === ':') return [this.word(OFFSET), ...(this.take(/:+/y) ? [this.word(WORD)] : [])];
    if (sign.startsWith('/')) return this.replacement();
    const words: string[] = [];
    while (!this.isAtClosing) words.push(this.word(WORD));
    return words;
  }

  private replacement(): string[] {
    const old = this.text[this.position] === '/' ? '' : this.word(OLD_TEXT, { hasEscapes: true });
    this.expect(/\/+/y);
    return this.isAtClosing ? [old] : [old, this.word(NEW_TEXT, { hasEscapes: true })];
  }
}

/** Undefined if the text has a `${` that Flux cannot read. */
export function expand(text: string, lookup: Lookup): string | undefined {
  try {
    return new Expansion(text, lookup).whole();
  } catch (error) {
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}

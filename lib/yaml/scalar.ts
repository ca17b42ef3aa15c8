/** What an unquoted scalar means to Kubernetes, and how to spell a string so that it means a string to everybody. */

export type ScalarValue = string | number | bigint | boolean | null;

const WORDS = new Map<string, boolean | null>([
  ...['', '~', 'null', 'Null', 'NULL'].map((word) => [word, null] as const),
  ...['y', 'Y', 'yes', 'Yes', 'YES', 'on', 'On', 'ON', 'true', 'True', 'TRUE'].map((word) => [word, true] as const),
  ...['n', 'N', 'no', 'No', 'NO', 'off', 'Off', 'OFF', 'false', 'False', 'FALSE'].map((word) => [word, false] as const),
]);

const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;

/** Longer texts are taken for strings without a look, since converting digits takes more than linear time. */
const MAX_NUMBER_LENGTH = 400;

export function isNullWord(text: string): boolean {
  return text.length <= 'null'.length && WORDS.get(text) === null;
}

/** Kubernetes reads YAML 1.1 booleans and octals, but neither base-60 numbers nor dates. */
export function resolvePlain(text: string): ScalarValue {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  if (text.length > MAX_NUMBER_LENGTH || !/^[-+.\d]/.test(text)) return text;
  const digits = text.replaceAll('_', '');
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  if (magnitude === undefined) {
    const isFloat = FLOAT.test(digits) && Number.isFinite(Number(digits));
    return isFloat ? Number(digits) : text;
  }
  // YAML 1.1 writes an octal as `0644`, and BigInt wants `0o644`.
  const unsigned = BigInt(magnitude.replace(/^0(?=\d)/, '0o'));
  const integer = sign === '-' ? -unsigned : unsigned;
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
}

/** Printable ASCII that starts with nothing that YAML gives a meaning. */
const ORDINARY = /^[\w/$][ -~]*$/;
const SYNTAX = /: | #|[ :]$/;
const LIKE_A_NUMBER_OR_DATE = /^([\d_][\d_.:e+-]*|0x[\da-f_]+|0[ob][\d_]+|\d{4}-\d\d?-\d\d?[t ].*)$/i;
const FLOW_SYNTAX = /[,[\]{}:?]/;

/** Whether a text that needs no quotes outside brackets needs none inside them either. */
export function isSafeInFlow(plain: string): boolean {
  return !FLOW_SYNTAX.test(plain);
}

/** Whether YAML 1.1 and 1.2 both read this text, unquoted and outside brackets, as the same string. */
export function isSafePlain(text: string): boolean {
  return (
    ORDINARY.test(text) && !SYNTAX.test(text) && !LIKE_A_NUMBER_OR_DATE.test(text) && !WORDS.has(text.toLowerCase())
  );
}

/** Characters that JSON leaves bare and that YAML forbids or takes for line breaks. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

export function hasUnprintable(text: string): boolean {
  return text.search(UNPRINTABLE) >= 0;
}

/** `\/` and the halves of a surrogate pair. An escaped backslash is matched too, so that it starts no escape. */
const JSON_ONLY_ESCAPE = /\\(\\|\/|ud[89a-f])/gi;

/** Whether a double-quoted spelling has an escape that JSON has and YAML 1.1 lacks. */
export function hasJsonOnlyEscape(spelling: string): boolean {
  return spelling.match(JSON_ONLY_ESCAPE)?.some((escape) => escape !== '\\\\') ?? false;
}

/** Half a surrogate pair cannot be written in YAML. Kubernetes reads it from JSON as the replacement character. */
export function withoutLoneSurrogates(text: string): string {
  return text.replace(/\p{Cs}/gu, '\ufffd');
}

/** One UTF-16 code unit as `\uXXXX`. */
export function unicodeEscape(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** A double-quoted string that is valid as YAML and as JSON. */
export function doubleQuoted(text: string): string {
  const json = JSON.stringify(withoutLoneSurrogates(text));
  return json.replace(UNPRINTABLE, unicodeEscape);
}

/** For printable text only, since single quotes have no escapes. */
export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** A control character other than a line feed or tab, or half of a surrogate pair. */
const NEEDS_ESCAPE = /[^\n\t\P{Cc}]|\p{Cs}/u;

export function isPrintableLine(text: string): boolean {
  return !/[\n\t]/.test(text) && !NEEDS_ESCAPE.test(text) && !hasUnprintable(text);
}

const STARTS_LIKE_SYNTAX = /^([ #,[\]{}&*!|>'"%@`]|[-?:]( |$)|---|\.\.\.)/;

/** Whether a printable line, unquoted and outside brackets, is read as one scalar of these characters, of any type. */
export function canBePlain(line: string): boolean {
  return line !== '' && !STARTS_LIKE_SYNTAX.test(line) && !SYNTAX.test(line);
}

/** Whether a `|` or `|-` block, with no further indicators, holds this text exactly. */
export function fitsBlock(text: string): boolean {
  const startsWithContent = /^\S/.test(text);
  const lastCharacter = text.endsWith('\n') ? text.at(-2) : text.at(-1);
  const endsWithContent = /\S/.test(lastCharacter ?? '');
  return startsWithContent && endsWithContent && !NEEDS_ESCAPE.test(text) && !hasUnprintable(text);
}

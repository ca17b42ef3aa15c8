/** What an unquoted scalar means to Kubernetes, and how to spell a string so that it means a string to everybody. */

export type ScalarValue = string | number | bigint | boolean | null;

const WORDS = new Map<string, boolean | null>([
  ...['', '~', 'null', 'Null', 'NULL'].map((word) => [word, null] as const),
  ...['y', 'Y', 'yes', 'Yes', 'YES', 'on', 'On', 'ON', 'true', 'True', 'TRUE'].map((word) => [word, true] as const),
  ...['n', 'N', 'no', 'No', 'NO', 'off', 'Off', 'OFF', 'false', 'False', 'FALSE'].map((word) => [word, false] as const),
]);

const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;

export function isNullWord(text: string): boolean {
  return text.length <= 4 && WORDS.get(text) === null;
}

/** Kubernetes reads YAML 1.1 booleans and octals, but neither base-60 numbers nor dates. */
export function resolvePlain(text: string): ScalarValue {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  if (text.length > 400 || !/^[-+.\d]/.test(text)) return text;
  const digits = text.replaceAll('_', '');
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  if (magnitude === undefined) return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
  const integer = BigInt(magnitude.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n);
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
}

const ORDINARY = /^[\w/$][ -~]*$/;
const SYNTAX = /: | #|[ :]$/;
const LIKE_A_NUMBER_OR_DATE = /^([\d_][\d_.:e+-]*|0x[\da-f_]+|0[ob][\d_]+|\d{4}-\d\d?-\d\d?[t ].*)$/i;
const FLOW_SYNTAX = /[,[\]{}:?]/;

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

/** A double-quoted string that is valid as YAML and as JSON. */
export function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Whether a `|` or `|-` block, with no further indicators, holds this text exactly. */
export function fitsBlock(text: string): boolean {
  return (
    /^\S/.test(text) &&
    /\S\n?$/.test(text.slice(-2)) &&
    !/[^\n\t\P{Cc}]|\p{Cs}/u.test(text) &&
    text.search(UNPRINTABLE) < 0
  );
}

/** What each form of `${NAME…}` does to a value. Flux follows bash only roughly, and this follows Flux. */

export type Operator = (value: string, words: readonly string[]) => string;

const INTEGER = /^[-+]?\d+$/;

function slice(value: string, words: readonly string[]): string {
  if (!words.every((word) => INTEGER.test(word))) return value;
  const [offset = 0, length = Infinity] = words.map(Number);
  const bytes = Buffer.from(value);
  const start = offset < 0 ? Math.max(0, bytes.length + offset) : offset;
  return bytes.subarray(start, length < 0 ? length : start + length).toString();
}

function literally(character: string): string {
  return /\w/.test(character) ? character : `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`;
}

/** An escaped character, a class, or any one character. */
const GLOB_PART = /\\(.)|\[(\^?)([^\]]+)\]|./gsu;

/** Undefined for a malformed pattern, which removes nothing. */
function globOf(pattern: string): RegExp | undefined {
  const expression = pattern.replace(GLOB_PART, (part, escaped?: string, negation?: string, members?: string) => {
    if (members !== undefined) return `[${negation ?? ''}${members.replace(/[^-]/gsu, literally)}]`;
    if (part === '*') return '.*';
    return part === '?' ? '.' : part === '[' ? part : literally(escaped ?? part);
  });
  try {
    return new RegExp(`^${expression}$`, 'su');
  } catch {
    return undefined;
  }
}

function withoutPrefix(extent: 'shortest' | 'longest'): Operator {
  return (value, [pattern = '']) => {
    const glob = globOf(pattern);
    const lengths = Array.from({ length: value.length }, (_, position) => position + 1);
    if (extent === 'longest') lengths.reverse();
    return value.slice(lengths.find((length) => glob?.test(value.slice(0, length))) ?? 0);
  };
}

function reversed(text: string): string {
  return Array.from(text).reverse().join('');
}

/** Flux turns the pattern around too, so a class such as `[0-9]` does not work in it. */
function withoutSuffix(extent: 'shortest' | 'longest'): Operator {
  return (value, words) => reversed(withoutPrefix(extent)(reversed(value), words.map(reversed)));
}

export const orDefault: Operator = (value, words) => value || words.join('');

export const lengthOf: Operator = (value) => String(Buffer.byteLength(value));

/** Any other sign gives a default, even `:+` and `:?`. */
export const OPERATORS: Readonly<Partial<Record<string, Operator>>> = {
  ',': (value) => value.replace(/^./su, (first) => first.toLowerCase()),
  ',,': (value) => value.toLowerCase(),
  '^': (value) => value.replace(/^./su, (first) => first.toUpperCase()),
  '^^': (value) => value.toUpperCase(),
  ':': slice,
  '#': withoutPrefix('shortest'),
  '##': withoutPrefix('longest'),
  '%': withoutSuffix('shortest'),
  '%%': withoutSuffix('longest'),
  '/': (value, [old = '', replacement = '']) => value.replace(old, () => replacement),
  '//': (value, [old = '', replacement = '']) => value.replaceAll(old, () => replacement),
  '/#': (value, [old = '', replacement]) =>
    replacement !== undefined && value.startsWith(old) ? replacement + value.slice(old.length) : value,
  '/%': (value, [old = '', replacement]) =>
    replacement !== undefined && value.endsWith(old) ? value.slice(0, value.length - old.length) + replacement : value,
};

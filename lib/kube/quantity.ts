/** Kubernetes quantities, such as `500m`, `1.5Gi` and `1e3`, compared exactly: no floating point, and no rounding. */
import { type Node, type Path, textOf } from '../yaml';

const MAPS_OF_QUANTITIES = new Set<unknown>([
  'limits',
  'requests',
  'hard',
  'capacity',
  'overhead',
  'podFixed',
  'min',
  'max',
  'default',
  'defaultRequest',
  'minAllowed',
  'maxAllowed',
]);
const QUANTITY_FIELDS = new Set<unknown>(['sizeLimit', 'averageValue', 'divisor']);

const QUANTITY = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/;

const BINARY_PREFIXES = 'KMGTPE';
const POWERS_OF_TEN: Readonly<Record<string, number>> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };

/** The number `sign × 0.digits × 10^magnitude`. The power is never worked out, since `1e999999999` is a quantity too. */
interface Quantity {
  readonly sign: number;
  /** Without zeros in front. */
  readonly digits: string;
  readonly magnitude: bigint;
}

function parse(text: string): Quantity | undefined {
  const match = QUANTITY.exec(text.trim());
  if (!match) return undefined;
  const [, sign, whole = '', fraction = '', binary, decimal = '', exponent] = match;
  const factor = binary === undefined ? 1n : 1024n ** BigInt(BINARY_PREFIXES.indexOf(binary) + 1);
  const significand = BigInt(whole + fraction) * factor;
  if (significand === 0n) return { sign: 0, digits: '', magnitude: 0n };
  const digits = String(significand);
  const power = BigInt(exponent ?? POWERS_OF_TEN[decimal] ?? 0);
  return { sign: sign === '-' ? -1 : 1, digits, magnitude: power + BigInt(digits.length - fraction.length) };
}

function order<T>(a: T, b: T): number {
  return a < b ? -1 : Number(a > b);
}

function compareSizes(a: Quantity, b: Quantity): number {
  const width = Math.max(a.digits.length, b.digits.length);
  return order(a.magnitude, b.magnitude) || order(a.digits.padEnd(width, '0'), b.digits.padEnd(width, '0'));
}

/** -1, 0 or 1 as `a` is less than, equal to or more than `b`; undefined if either is no quantity. */
export function compareQuantities(a: string, b: string): number | undefined {
  const [first, second] = [parse(a), parse(b)];
  if (!first || !second) return undefined;
  if (first.sign !== second.sign) return order(first.sign, second.sign);
  return first.sign < 0 ? compareSizes(second, first) : compareSizes(first, second);
}

function holdsQuantity(path: Path): boolean {
  return MAPS_OF_QUANTITIES.has(path.at(-2)) || QUANTITY_FIELDS.has(path.at(-1));
}

/** Elsewhere than in Kubernetes' own fields for them, only an amount such as `10Gi` is taken for one. */
export function isQuantity(value: Node, path: Path): boolean {
  const text = textOf(value) ?? '';
  return QUANTITY.test(text) && (holdsQuantity(path) || text.endsWith('i'));
}

/** Whether the field at `path` holds one amount in two spellings. In other fields `1.0` and `1` are different texts. */
export function isRespeltQuantity(a: Node | undefined, b: Node | undefined, path: Path): boolean {
  return holdsQuantity(path) && compareQuantities(textOf(a) ?? '', textOf(b) ?? '') === 0;
}

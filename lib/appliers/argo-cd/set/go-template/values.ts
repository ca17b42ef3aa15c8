/** How Go's templates see the values of parameters. */
import { byText } from '../../../../krm';
import type { Json } from '../../../../yaml';
import { Unbuildable } from '../../../site';

/** Undefined for a missing key. */
export type Value = Json | undefined;

export function unsupported(what: string): Unbuildable {
  return new Unbuildable('out-of-reach', `its template uses ${what}, which truce cannot follow`);
}

export function failure(what: string): Unbuildable {
  return new Unbuildable('broken', `its template ${what}`);
}

export function isMap(value: Value): value is Record<string, Json> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueIn(map: Record<string, Json>, key: string): Value {
  return Object.hasOwn(map, key) ? map[key] : undefined;
}

/** Go goes through a map in the order of its keys. */
export function sortedEntries(map: Record<string, Json>): [string, Json][] {
  return Object.entries(map).sort(([a], [b]) => byText(a, b));
}

export function isFilled(value: Value): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/** All numbers of parameters are floats, so a million is `1e+06`. */
function printedNumber(value: number): string {
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-4 && size < 1e6)) return String(value);
  return value.toExponential().replace(/(?<=e[-+])\d$/, '0$&');
}

/** As Go's `%v` has it. */
export function printed(value: Value): string {
  if (value === undefined || value === null) return '<nil>';
  if (Array.isArray(value)) return `[${value.map(printed).join(' ')}]`;
  if (!isMap(value)) return typeof value === 'number' ? printedNumber(value) : String(value);
  const pairs = sortedEntries(value).map(([key, each]) => `${key}:${printed(each)}`);
  return `map[${pairs.join(' ')}]`;
}

/** What a generator gives a template, once for each Application. */
import type { Json } from '../../../yaml';
import { isMap, printed } from './go-template/values';

export type Parameters = Readonly<Record<string, Json>>;

function leavesOf(value: Json, path: string): [string, string][] {
  if (value === null) return [[path, '<nil>']];
  if (typeof value !== 'object') return [[path, printed(value)]];
  return Object.entries(value).flatMap(([key, each]) => leavesOf(each, `${path}.${key}`));
}

/** `{ a: { b: [1] } }` gives `{ 'a.b.0': '1' }`. */
export function flattened(parameters: Parameters): Record<string, string> {
  return Object.fromEntries(Object.entries(parameters).flatMap(([key, value]) => leavesOf(value, key)));
}

/** Maps are merged at every depth. Elsewhere `winner` wins. */
export function merged(loser: Parameters, winner: Parameters): Record<string, Json> {
  const overriding = Object.entries(winner).map(([key, value]): [string, Json] => {
    const other = loser[key];
    return [key, isMap(value) && isMap(other) ? merged(other, value) : value];
  });
  return { ...loser, ...Object.fromEntries(overriding) };
}

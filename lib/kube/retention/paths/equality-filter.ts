/**
 * An annotation may name each element of a long list by a filter of its own, as in `[?@.name=='a']`. Trying every such
 * filter on every element would take quadratic time, so the list is indexed by the field that is compared.
 */
import type * as JsonP3 from 'json-p3';
import { groupBy } from '../../../krm';
import type { Json } from '../../../yaml';

/** By list, and then by the field that is compared. */
const indexes = new WeakMap<Json[], Map<string, ReadonlyMap<unknown, number[]>>>();

/** For a filter that starts with such an equality, gives a way to find the only positions that can pass it. */
export function candidateFinder(
  library: typeof JsonP3,
  filter: JsonP3.jsonpath.expressions.FilterExpression,
): ((list: Json[]) => number[]) | undefined {
  const { InfixExpression, NumberLiteral, RelativeQuery, StringLiteral } = library.jsonpath.expressions;
  if (!(filter instanceof InfixExpression)) return undefined;
  const { left, operator, right } = filter;
  if (operator === '&&') return candidateFinder(library, left);
  const isLiteral = right instanceof StringLiteral || right instanceof NumberLiteral;
  if (operator !== '==' || !(left instanceof RelativeQuery) || !isLiteral) return undefined;

  const field = left.path.toString();
  return (list) => {
    const byField = indexes.get(list) ?? new Map<string, ReadonlyMap<unknown, number[]>>();
    const index = byField.get(field) ?? groupBy(list.keys(), (at) => left.path.query(list[at]).values()[0]);
    indexes.set(list, byField.set(field, index));
    return index.get(right.value) ?? [];
  };
}

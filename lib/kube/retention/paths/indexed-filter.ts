/**
 * The JSONPath library tries a filter on every element of a list. Annotations name each element by a filter of its own,
 * as in `[?@.name=='a']`, so a long list gets an index, and a filter is tried only on the elements with such a value.
 */
import type * as JsonP3 from 'json-p3';
import { groupBy } from '../../../krm';

type Library = typeof JsonP3;
type Expression = JsonP3.jsonpath.expressions.FilterExpression;
type Filter = JsonP3.jsonpath.selectors.FilterSelector;

/** As in `@.name=='a'`. */
interface Equality {
  readonly field: JsonP3.JSONPathQuery;
  readonly value: unknown;
}

/** Up to this many elements, trying each is faster than an index. */
const SHORT = 12;

/** The equalities that all have to hold for the expression to. */
function equalitiesIn(library: Library, expression: Expression): Equality[] {
  const { InfixExpression, NumberLiteral, RelativeQuery, StringLiteral } = library.jsonpath.expressions;
  if (!(expression instanceof InfixExpression)) return [];
  const { left, operator, right } = expression;
  if (operator === '&&') return [left, right].flatMap((side) => equalitiesIn(library, side));
  const isLiteral = right instanceof StringLiteral || right instanceof NumberLiteral;
  return operator === '==' && left instanceof RelativeQuery && isLiteral
    ? [{ field: left.path, value: right.value }]
    : [];
}

const indexes = new WeakMap<object, Map<string, ReadonlyMap<unknown, number[]>>>();

function positionsWith(list: JsonP3.JSONValue[], { field, value }: Equality): number[] {
  const byField = indexes.get(list) ?? new Map<string, ReadonlyMap<unknown, number[]>>();
  const name = field.toString();
  const index = byField.get(name) ?? groupBy(list.keys(), (position) => field.query(list[position]).values()[0]);
  indexes.set(list, byField.set(name, index));
  return index.get(value) ?? [];
}

function useIndex(library: Library, filter: Filter): void {
  const { environment, expression } = filter;
  const equalities = equalitiesIn(library, expression.expression);
  if (equalities.length === 0) return;
  const tryEach = filter.resolve.bind(filter);
  filter.resolve = (node) => {
    const { value: list, location, root } = node;
    if (!Array.isArray(list) || list.length <= SHORT) return tryEach(node);
    return equalities
      .map((equality) => positionsWith(list, equality))
      .reduce((fewest, positions) => (positions.length < fewest.length ? positions : fewest))
      .filter((at) => expression.evaluate({ environment, currentValue: list[at], rootValue: root, currentKey: at }))
      .map((at) => new library.JSONPathNode(list[at], [...location, at], root));
  };
}

/** Makes the query's filters use indexes, which changes no result. The lists that it is run on must never change. */
export function withIndexedFilters(library: Library, query: JsonP3.JSONPathQuery): JsonP3.JSONPathQuery {
  for (const selector of query.segments.flatMap(({ selectors }) => selectors)) {
    if (selector instanceof library.jsonpath.selectors.FilterSelector) useIndex(library, selector);
  }
  return query;
}

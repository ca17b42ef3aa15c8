import { groupBy } from './collections';
import type { Resource } from './resource';

/** kpt's selector: every field that is given must match. */
export interface FieldSelector {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly name?: string;
  readonly namespace?: string;
  readonly labels?: Readonly<Record<string, string | undefined>>;
  readonly annotations?: Readonly<Record<string, string | undefined>>;
}

/** A string is short for one: `*`, `Kind` or `Kind.group`, each optionally followed by `/name`. */
type Selector = string | FieldSelector;

export interface Selection {
  readonly include?: readonly Selector[];
  readonly exclude?: readonly Selector[];
}

export type Matcher = (resource: Resource) => boolean;

export interface TypeName {
  readonly kind: string;
  /** Undefined for any group. */
  readonly group: string | undefined;
}

export function parseTypeName(text: string): TypeName {
  const dot = text.indexOf('.');
  if (dot < 0) return { kind: text, group: undefined };
  const group = text.slice(dot + 1);
  return { kind: text.slice(0, dot), group: group === 'core' ? '' : group };
}

export function formatTypeName({ kind, group }: TypeName): string {
  return group ? `${kind}.${group}` : kind;
}

/** The kind that a selector spells out, if it does. */
export function kindNamedBy(selector: Selector): string | undefined {
  const kind = typeof selector === 'string' ? /^[^./]*/.exec(selector)?.[0] : selector.kind;
  return kind === '*' ? undefined : kind;
}

/** A field that has to have exactly this value. */
interface Demand {
  readonly field: string;
  readonly read: (resource: Resource) => string | undefined;
  readonly value: string | undefined;
}

interface Compiled {
  readonly demands: readonly Demand[];
  /** A group is no exact value, since `*.example.com` also matches its subgroups. */
  readonly inGroup?: Matcher;
}

function demandsOf(selector: FieldSelector): Demand[] {
  const fields = (['apiVersion', 'kind', 'name', 'namespace'] as const).filter((field) => selector[field]);
  const keysOf = (map: 'label' | 'annotation', wanted: FieldSelector['labels'] = {}): Demand[] =>
    Object.entries(wanted).map(([key, value]) => ({ field: `${map} ${key}`, read: (each) => each[map](key), value }));
  return [
    ...fields.map((field): Demand => ({ field, read: (resource) => resource[field], value: selector[field] })),
    ...keysOf('label', selector.labels),
    ...keysOf('annotation', selector.annotations),
  ];
}

function compileShort(selector: string): Compiled {
  const slash = selector.indexOf('/');
  const { kind, group } = parseTypeName(slash < 0 ? selector : selector.slice(0, slash));
  const demands: Demand[] = [];
  if (kind !== '*') demands.push({ field: 'kind', read: (resource) => resource.kind, value: kind });
  if (slash >= 0) demands.push({ field: 'name', read: (resource) => resource.name, value: selector.slice(slash + 1) });
  if (group === undefined) return { demands };
  return {
    demands,
    inGroup: (resource) => resource.group === group || (kind === '*' && resource.group.endsWith(`.${group}`)),
  };
}

function compile(selector: Selector): Compiled {
  return typeof selector === 'string' ? compileShort(selector) : { demands: demandsOf(selector) };
}

function fits(resource: Resource, { demands, inGroup }: Compiled): boolean {
  return demands.every(({ read, value }) => read(resource) === value) && (inGroup?.(resource) ?? true);
}

export function matcher(selector: Selector): Matcher {
  const compiled = compile(selector);
  return (resource) => fits(resource, compiled);
}

/**
 * Finds the entries whose selector matches an object, in no particular order. Selectors that ask about the same fields
 * share one table, so a lookup takes no longer for there being thousands of them.
 */
export function indexBySelector<T>(
  entries: readonly T[],
  selectorOf: (entry: T) => Selector,
): (resource: Resource) => T[] {
  const compiled = entries.map((entry) => ({ entry, ...compile(selectorOf(entry)) }));
  const byFields = groupBy(compiled, ({ demands }) => JSON.stringify(demands.map(({ field }) => field)));
  const tables = [...byFields.values()].map((alike) => ({
    fields: alike[0].demands,
    byValues: groupBy(alike, ({ demands }) => demands.map(({ value }) => value).join()),
  }));
  return (resource) =>
    tables
      .flatMap(({ fields, byValues }) => byValues.get(fields.map(({ read }) => read(resource)).join()) ?? [])
      .filter((candidate) => fits(resource, candidate))
      .map(({ entry }) => entry);
}

/** Up to this many selectors, trying each is faster than an index. */
const FEW = 8;

export function anyOf(selectors: readonly Selector[]): Matcher {
  if (selectors.length === 0) return () => false;
  if (selectors.length > FEW) {
    const matching = indexBySelector(selectors, (selector) => selector);
    return (resource) => matching(resource).length > 0;
  }
  const matchers = selectors.map(matcher);
  return (resource) => matchers.some((matches) => matches(resource));
}

/** The selectors that match none of the objects. */
export function unmatched(selectors: readonly Selector[], resources: readonly Resource[]): Selector[] {
  if (selectors.length === 0) return [];
  const matched = new Set(resources.flatMap(indexBySelector(selectors, (selector) => selector)));
  return selectors.filter((selector) => !matched.has(selector));
}

export function selectionMatcher({ include, exclude = [] }: Selection): Matcher {
  const included = include && anyOf(include);
  const excluded = anyOf(exclude);
  return (resource) => (included?.(resource) ?? true) && !excluded(resource);
}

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

/** Or in short `*`, `Kind` or `Kind.group`, each optionally followed by `/name`. */
export type Selector = string | FieldSelector;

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

function shortMatcher(selector: string): Matcher {
  const slash = selector.indexOf('/');
  const name = slash < 0 ? undefined : selector.slice(slash + 1);
  const { kind, group } = parseTypeName(slash < 0 ? selector : selector.slice(0, slash));
  const inGroup: Matcher = (resource) =>
    group === undefined || resource.group === group || (kind === '*' && resource.group.endsWith(`.${group}`));
  return (resource) =>
    (kind === '*' || resource.kind === kind) && inGroup(resource) && (name === undefined || resource.name === name);
}

export function matcher(selector: Selector): Matcher {
  if (typeof selector === 'string') return shortMatcher(selector);
  const fields = (['apiVersion', 'kind', 'name', 'namespace'] as const).filter((field) => selector[field]);
  const labels = Object.entries(selector.labels ?? {});
  const annotations = Object.entries(selector.annotations ?? {});
  return (resource) =>
    fields.every((field) => resource[field] === selector[field]) &&
    labels.every(([key, value]) => resource.label(key) === value) &&
    annotations.every(([key, value]) => resource.annotation(key) === value);
}

export function anyOf(selectors: readonly Selector[]): Matcher {
  if (selectors.length === 0) return () => false;
  const matchers = selectors.map(matcher);
  return (resource) => matchers.some((matches) => matches(resource));
}

export function selectionMatcher({ include, exclude = [] }: Selection): Matcher {
  const included = include && anyOf(include);
  const excluded = anyOf(exclude);
  return (resource) => (included?.(resource) ?? true) && !excluded(resource);
}

/** The kinds that a package knows of, and which of them a resource name means. */
import { formatTypeName, groupBy, type Resource } from '../../lib/krm';
import { isBuiltin, isCrd, type Kind, kindDefinedBy, KnownKinds } from '../../lib/kube/kinds';

export interface NamedKind extends Kind {
  readonly singular: string;
}

/** As in `policies`, `ingresses` and `pools`. */
function guessPlural(kind: string): string {
  const word = kind.toLowerCase();
  if (/(?<![aeiou])y$/.test(word)) return `${word.slice(0, -1)}ies`;
  return /(s|x|z|ch|sh)$/.test(word) ? `${word}es` : `${word}s`;
}

/** The known kinds, and those that only the package's objects show. */
export function availableKinds(items: readonly Resource[]): NamedKind[] {
  const known = new KnownKinds(items);
  const deployable = items.filter((item) => item.isDeployable);
  const seen = [...groupBy(deployable, formatTypeName).values()].map((objects) => {
    const [{ group, kind }] = objects;
    const namespaced = known.isNamespaced({ group, kind }) ?? objects.some(({ namespace }) => namespace !== '');
    return { group, kind, plural: guessPlural(kind), namespaced };
  });
  const singulars = new Map(
    items.filter(isCrd).map((crd) => [formatTypeName(kindDefinedBy(crd)), crd.text('spec', 'names', 'singular')]),
  );
  const byName = new Map([...seen, ...known.all].map((kind) => [formatTypeName(kind), kind]));
  return [...byName].map(([name, kind]) => ({ ...kind, singular: singulars.get(name) ?? kind.kind.toLowerCase() }));
}

/**
 * HNC asks the API server's discovery, which takes the plural or the singular in any letter case. Without a group,
 * the core group goes first and then the other built-in ones. More than one result means that the name is ambiguous.
 */
export function kindsOfResource(resource: string, group: string, available: readonly NamedKind[]): NamedKind[] {
  const word = resource.toLowerCase();
  const named = available.filter(({ plural, singular }) => word === plural || word === singular);
  const inGroup = named.filter((kind) => kind.group === group);
  if (group !== '' || inGroup.length > 0) return inGroup;
  const builtin = named.filter(isBuiltin);
  return builtin.length > 0 ? builtin : named;
}

/** What the rest of its deployment says about an object. */
import { ANNOTATIONS, groupBy, memoized, once, PREVIOUS_NAMES, Resource } from '../../krm';
import type { Variant, Deployment } from '../deployment';
import type { Target } from './target';

/** A sort of object that speaks about others. A rule declares it once, and each deployment indexes it on first use. */
export interface Lookup {
  /** Only objects of these kinds are looked at. */
  readonly kinds: readonly string[];
  /** What such an object speaks about, usually as `Kind/namespace/name`. None if it is not of this sort after all. */
  readonly keysOf: (object: Resource) => readonly string[];
}

/** An object that speaks about the one in hand. */
export interface RelatedObject {
  readonly variant: Variant;
  readonly target: Target;
  /** What it puts on a cluster. */
  readonly object: Resource;
  /** Why it cannot be relied on wherever the one in hand goes, if so. */
  readonly caveat?: string | undefined;
}

export function isExported(object: Resource): boolean {
  return Boolean(object.text('metadata', 'uid')) || Boolean(object.text('metadata', 'resourceVersion'));
}

/** As a transformer, a function sees objects that kustomize has renamed, and references that it has not yet. */
export function namesOf(object: Resource): string[] {
  return [object.name, ...(object.annotation(PREVIOUS_NAMES)?.split(',') ?? [])];
}

/** As `Kind/namespace/name`, for each of its names. */
export function lookupKeysOf(object: Resource): string[] {
  return namesOf(object).map((name) => `${object.kind}/${object.namespace}/${name}`);
}

/** The caveat of evidence that holds only if the applier puts two objects into one namespace. */
export const ONE_NAMESPACE = 'only one of the two names a namespace';

/** Makes `Kind//name` of `Kind/namespace/name`. */
function withoutNamespace(key: string): string {
  return key.replace(/\/[^/]*\//, '//');
}

const inAnyNamespace = memoized(({ kinds, keysOf }: Lookup): Lookup => ({
  kinds,
  keysOf: (object) => keysOf(object).map(withoutNamespace),
}));

const objectsOfKind = memoized((kind: string): Lookup => ({ kinds: [kind], keysOf: lookupKeysOf }));

/** Of a template's annotations, only those in its overrides reach a cluster. */
function asDelivered({ manifest, template }: Target): Resource {
  if (!template) return manifest;
  const object = new Resource(manifest.node, () => manifest.location);
  object.set(ANNOTATIONS, template.annotationsIn());
  return object;
}

/** A deployment's objects, by what rules look them up by. */
type EvidenceIndex = (lookup: Lookup) => ReadonlyMap<string, readonly RelatedObject[]>;

export function indexEvidence({ members }: Deployment, targetOf: (resource: Resource) => Target): EvidenceIndex {
  const byKind = once(() => {
    const deployable = members.filter(({ built }) => built.isDeployable);
    return groupBy(deployable, ({ built }) => targetOf(built).manifest.kind);
  });
  return memoized(({ kinds, keysOf }) => {
    const variants = kinds.flatMap((kind) => byKind().get(kind) ?? []);
    const entries = variants.flatMap((variant) => {
      const target = targetOf(variant.built);
      const object = asDelivered(target);
      return keysOf(object).map((key) => ({ key, variant, target, object }));
    });
    return groupBy(entries, ({ key }) => key);
  });
}

export class Evidence {
  constructor(
    private readonly index: EvidenceIndex,
    /** The object that the evidence is about. */
    private readonly subject: Variant,
  ) {}

  /** The object as its file has it, before any kustomization has renamed it. */
  get inFile(): Resource {
    return this.subject.resource;
  }

  /** Every object under the key, wherever in the deployment it lies. */
  all(lookup: Lookup, key: string): Resource[] {
    return (this.index(lookup).get(key) ?? []).map(({ object }) => object);
  }

  /** Of the accepted objects under the keys, the one that speaks for the subject rather than for a twin of it. */
  under(
    lookup: Lookup,
    keys: readonly string[],
    accepts: (object: Resource) => boolean = () => true,
  ): RelatedObject | undefined {
    const byKey = this.index(lookup);
    const candidates = keys.flatMap((key) => byKey.get(key) ?? []).filter(({ object }) => accepts(object));
    if (candidates.length === 0) return undefined;
    const best = this.subject.deployment.bestEvidenceFor(
      this.subject,
      candidates.map(({ variant }) => variant),
    );
    const chosen = candidates.find(({ variant }) => variant === best?.variant);
    return chosen && { ...chosen, caveat: best?.caveat };
  }

  /** One for each name among the accepted objects under the keys. Only those without a caveat, if there are any. */
  eachUnder(
    lookup: Lookup,
    keys: readonly string[],
    accepts: (object: Resource) => boolean = () => true,
  ): RelatedObject[] {
    const accepted = new Set(keys.flatMap((key) => this.all(lookup, key)).filter(accepts));
    const byName = groupBy(accepted, (object) => object.toString());
    const found = [...byName.values()].flatMap(
      (namesakes) => this.under(lookup, keys, (object) => namesakes.includes(object)) ?? [],
    );
    const certain = found.filter(({ caveat }) => caveat === undefined);
    return certain.length > 0 ? certain : found;
  }

  /** As `under`, by the manifest's own `Kind/namespace/name`. */
  about(manifest: Resource, lookup: Lookup, accepts?: (object: Resource) => boolean): RelatedObject | undefined {
    if (this.index(lookup).size === 0) return undefined;
    return this.under(lookup, lookupKeysOf(manifest), accepts) ?? this.ifInOneNamespace(manifest, lookup, accepts);
  }

  /** Where only one of two objects names a namespace, as in many charts, the applier may well put the other there too. */
  private ifInOneNamespace(
    manifest: Resource,
    lookup: Lookup,
    accepts: (object: Resource) => boolean = () => true,
  ): RelatedObject | undefined {
    const keys = lookupKeysOf(manifest).map(withoutNamespace);
    const isAboutNoOther = (object: Resource): boolean =>
      lookup
        .keysOf(object)
        .some(
          (key) => keys.includes(withoutNamespace(key)) && this.all(objectsOfKind(manifest.kind), key).length === 0,
        );
    const among = manifest.namespace === '' ? inAnyNamespace(lookup) : lookup;
    const found = this.under(among, keys, (object) => accepts(object) && isAboutNoOther(object));
    return found && { ...found, caveat: ONE_NAMESPACE };
  }
}

/** By their own namespace and name. */
export const SECRETS: Lookup = {
  kinds: ['Secret'],
  keysOf: ({ group, namespace, name }) => (group === '' ? [`${namespace}/${name}`] : []),
};

/** What the rest of its deployment says about an object. */
import { groupBy, once, PREVIOUS_NAMES, type Resource } from '../../krm';
import type { Variant, Deployment } from '../deployment';
import type { Federation } from './federation';

/** A sort of object that speaks about others. A rule declares it once, and each deployment indexes it on first use. */
export interface Lookup {
  /** Only objects of these kinds are looked at. */
  readonly kinds: readonly string[];
  /** What such an object speaks about, usually as `Kind/namespace/name`. None if it is not of this sort after all. */
  readonly keysOf: (object: Resource) => readonly string[];
}

/** An object that speaks about the one in hand. */
export interface Testimony {
  readonly object: Resource;
  /** The KubeFed wrapper that it comes from, if any. */
  readonly wrapper: Resource | undefined;
  /** Why it cannot be relied on wherever the one in hand goes, if so. */
  readonly caveat: string | undefined;
}

interface Member {
  readonly variant: Variant;
  /** What it puts on a cluster: a KubeFed wrapper is unwrapped. */
  readonly object: Resource;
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

/** A deployment's objects, by what rules look them up by. */
export class EvidenceIndex {
  private readonly indexes = new Map<Lookup, ReadonlyMap<string, readonly Member[]>>();
  private readonly byKind = once(() => {
    const members = this.deployment.members
      .filter(({ built }) => built.isDeployable)
      .map((variant) => ({ variant, object: this.federation.asDelivered(variant.built) }));
    return groupBy(members, ({ object }) => object.kind);
  });

  constructor(
    private readonly deployment: Deployment,
    private readonly federation: Federation,
  ) {}

  by(lookup: Lookup): ReadonlyMap<string, readonly Member[]> {
    const known = this.indexes.get(lookup);
    if (known) return known;
    const entries: (Member & { key: string })[] = [];
    for (const member of lookup.kinds.flatMap((kind) => this.byKind().get(kind) ?? [])) {
      for (const key of lookup.keysOf(member.object)) entries.push({ ...member, key });
    }
    const index = groupBy(entries, ({ key }) => key);
    this.indexes.set(lookup, index);
    return index;
  }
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
    return (this.index.by(lookup).get(key) ?? []).map(({ object }) => object);
  }

  /** Of the accepted objects under the keys, the one that speaks for the subject rather than for a twin of it. */
  under(
    lookup: Lookup,
    keys: readonly string[],
    accepts: (object: Resource) => boolean = () => true,
  ): Testimony | undefined {
    const byKey = this.index.by(lookup);
    const candidates = keys.flatMap((key) => byKey.get(key) ?? []).filter(({ object }) => accepts(object));
    if (candidates.length === 0) return undefined;
    const witness = this.subject.deployment.witnessFor(
      this.subject,
      candidates.map(({ variant }) => variant),
    );
    const chosen = candidates.find(({ variant }) => variant === witness?.variant);
    if (!chosen) return undefined;
    const { object, variant } = chosen;
    return { object, wrapper: object === variant.built ? undefined : variant.built, caveat: witness?.caveat };
  }

  /** The same, under the manifest's own `Kind/namespace/name`. */
  about(manifest: Resource, lookup: Lookup, accepts?: (object: Resource) => boolean): Testimony | undefined {
    if (this.index.by(lookup).size === 0) return undefined;
    return this.under(lookup, lookupKeysOf(manifest), accepts);
  }
}

/** By their own namespace and name. */
export const SECRETS: Lookup = {
  kinds: ['Secret'],
  keysOf: ({ group, namespace, name }) => (group === '' ? [`${namespace}/${name}`] : []),
};

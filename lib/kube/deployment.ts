import { groupBy, once, type Resource } from '../krm';
import { idKey } from './object-id';
import { areKeptApart, limitingSelector } from './sync-selectors';
import type { Reference } from './reference';
import type { DefinitionFinder } from './schemas';

/** An object on its way from a file to a cluster. */
export interface BuiltObject {
  /** As its file has it. */
  readonly resource: Resource;
  /** As the cluster gets it, as far as that can be read off. It is `resource` itself if nothing changes it. */
  readonly built: Resource;
  /** What kustomizations do with its fields, in order. */
  readonly references: readonly Reference[];
  /** Something that may change it in ways that cannot be read off, such as a plugin. */
  readonly doubt?: string | undefined;
  /** A patch deletes it, so it does not arrive after all. */
  readonly isDeleted?: boolean;
}

/** An object in one of its deployments. */
export interface Variant extends BuiltObject {
  readonly deployment: Deployment;
}

/** How a deployment comes out of kustomize. */
export interface Build {
  /** The kustomization, or the syncer's object that names it. */
  readonly holder: Resource;
  /** The folder that is built. */
  readonly folder: string;
  /** What the syncer says about that folder, if the holder is a syncer's. */
  readonly sync: { readonly defaultNamespace?: string | undefined } | undefined;
  /** Sources of further objects that are out of sight, such as remote bases. */
  readonly unseen: readonly string[];
  /** What a new patch in the kustomization would have to call a member. Undefined if no target selects it alone. */
  readonly patchTargetOf: (member: BuiltObject) => Pick<Resource, 'kind' | 'name' | 'namespace'> | undefined;
}

/** Where objects' files are. */
interface Places {
  readonly pathOf: (resource: Resource) => string | undefined;
  readonly definitionsOf: DefinitionFinder;
  /** Whether evidence may be about a twin of the target that is not among the deployment's objects. */
  readonly mayMeanAnother?: (evidence: Resource, target: Resource) => boolean;
}

/** An object that says something about another, and how far that holds. */
interface WeighedEvidence {
  readonly variant: Variant;
  /** Why it cannot be relied on wherever the other object goes, if so. */
  readonly caveat: string | undefined;
}

/** How many steps of their paths two files share: each folder, then being in one folder, then being one file. */
function sharedSteps(a: string | undefined, b: string | undefined): number {
  // `a/b/c.yaml` has the steps `a`, `b`, `.` and `c.yaml`.
  const stepsOf = (path = ''): string[] => path.split('/').toSpliced(-1, 0, '.');
  const stepsOfB = stepsOf(b);
  const firstDifference = stepsOf(a).findIndex((step, depth) => step !== stepsOfB[depth]);
  return firstDifference < 0 ? stepsOfB.length : firstDifference;
}

/** A set of objects that reach a cluster together. Evidence counts only within one. */
export class Deployment {
  /** The objects that arrive, and local config. */
  readonly members: readonly Variant[];
  private readonly byResource: ReadonlyMap<Resource, readonly Variant[]>;
  private readonly byIdentity = once(() => groupBy(this.members, ({ built }) => idKey(built)));

  constructor(
    /** For messages. */
    readonly name: string,
    placed: readonly BuiltObject[],
    private readonly places: Places,
    readonly build?: Build,
  ) {
    const variants = placed.map(({ resource, built, references, doubt, isDeleted }) => ({
      resource,
      built,
      references,
      doubt,
      isDeleted,
      deployment: this,
    }));
    this.members = variants.filter(({ isDeleted }) => !isDeleted);
    this.byResource = groupBy(variants, ({ resource }) => resource);
  }

  /** A CRD is often installed by another deployment, so it counts wherever it lies. */
  readonly definitionsOf: DefinitionFinder = (object) => this.places.definitionsOf(object);

  /** Several, if a base is included twice or a folder is handed down to several namespaces. */
  variantsOf(resource: Resource): readonly Variant[] {
    return this.byResource.get(resource) ?? [];
  }

  /** For messages: the deployment, and where that has the object's file more than once, which one is meant. */
  nameFor({ resource, built }: Variant): string {
    return this.variantsOf(resource).length > 1 ? `${this.name} (as ${built.toString()})` : this.name;
  }

  /** The candidate that speaks for the target: one without a caveat if possible, and of those the nearest. */
  bestEvidenceFor(target: Variant, candidates: readonly Variant[]): WeighedEvidence | undefined {
    const nearestFirst = candidates.toSorted((a, b) => this.closeness(b, target) - this.closeness(a, target));
    const weighed = nearestFirst.flatMap((candidate) => this.weigh(candidate, target) ?? []);
    return weighed.find(({ caveat }) => caveat === undefined) ?? weighed[0];
  }

  private closeness(a: Variant, b: Variant): number {
    return sharedSteps(this.places.pathOf(a.resource), this.places.pathOf(b.resource));
  }

  /** Objects with the target's identity. They cannot really share a deployment, so a folder holds several. */
  private twinsOf(target: Variant): Variant[] {
    const namesakes = this.byIdentity().get(idKey(target.built)) ?? [];
    return namesakes.filter(
      (each) => each !== target && each.built.isDeployable && !areKeptApart(each.built, target.built),
    );
  }

  /** Undefined if the candidate is about another object. */
  private weigh(candidate: Variant, target: Variant): WeighedEvidence | undefined {
    if (areKeptApart(candidate.built, target.built)) return undefined;
    const toTarget = this.closeness(candidate, target);
    const toTwins = this.twinsOf(target).map((twin) => this.closeness(candidate, twin));
    if (toTwins.some((toTwin) => toTwin > toTarget)) return undefined;

    const name = candidate.built.toString();
    const selector = limitingSelector(candidate.built, target.built);
    let caveat: string | undefined;
    if (selector !== undefined) caveat = `the annotation ${selector} limits where ${name} exists`;
    else if (toTwins.includes(toTarget)) caveat = `another object of this name is as near to ${name}`;
    else if (this.places.mayMeanAnother?.(candidate.resource, target.resource))
      caveat = `another object of this name may lie beside ${name}`;
    else if (candidate.doubt !== undefined) caveat = `${candidate.doubt} may change ${name}`;
    return { variant: candidate, caveat };
  }
}

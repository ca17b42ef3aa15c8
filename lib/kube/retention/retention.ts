/** Decides which fields of an object a controller owns. Stripping and retaining both start here. */
import type { Resource } from '../../krm';
import type { Mapping } from '../../yaml';
import { RETAINED } from '../keys';
import type { Variant, Deployment } from '../deployment';
import { type Claim, claimsOnPresentFields, withoutReservedKeys } from './claim';
import { Evidence, EvidenceIndex } from './evidence';
import { FederatedTarget } from './federated-target';
import { Federation } from './federation';
import { type Unclaimed, withIneffectiveEvidence } from './ineffective-evidence';
import { PathSet } from './path-set';
import { pathsInAnnotation } from './paths/annotation';
import type { FieldPath } from './paths/field-path';
import { PathSlips } from './paths/path-slips';
import type { Subject } from './rule';
import { type Match, RuleSet, type Switches } from './rule-set';
import { PlainTarget, type Target } from './target';
import { ownerBy, UserRules, type UserRuleSettings } from './user-rules';

export { type Claim, hazardOf } from './claim';

export type RetentionSettings = Switches & UserRuleSettings;

/** An object as one of its deployments builds it, with the evidence that counts there. */
export interface Deployed {
  readonly variant: Variant;
  readonly target: Target;
  readonly evidence: Evidence;
}

interface Assessment {
  /** The built-in rules whose evidence holds, dormant ones included, whether or not the object has their fields. */
  readonly matches: readonly Match[];
  /** The owned fields that it has, by those rules and the user's. */
  readonly claims: readonly Claim[];
}

/** What an object's annotation says was retained. */
interface RetainedRecord {
  readonly paths: PathSet;
  /** The lines that match nothing. */
  readonly dead: readonly FieldPath[];
}

export class Retention {
  readonly rules: RuleSet;
  readonly userRules: UserRules;
  /** Users' paths that look like slips, among the objects assessed so far. */
  readonly pathSlips = new PathSlips();
  private readonly federation: Federation;
  private readonly indexes = new Map<Deployment, EvidenceIndex>();
  private readonly records = new Map<Mapping, RetainedRecord>();
  private readonly retainedPathsIn = pathsInAnnotation(RETAINED);

  constructor(settings: RetentionSettings, items: readonly Resource[]) {
    this.rules = new RuleSet(settings);
    this.federation = new Federation(items);
    this.userRules = new UserRules(settings, items);
  }

  /** The paths are followed through `node`, which is the object now or before some edits. */
  private recordOf(resource: Resource, node: Mapping): RetainedRecord {
    const known = this.records.get(node);
    if (known) return known;
    const lines = this.retainedPathsIn(resource).map((line) => ({ line, found: line.find(node) }));
    const record = {
      paths: new PathSet(lines.flatMap(({ found }) => found)),
      dead: lines.filter(({ found }) => found.length === 0).map(({ line }) => line),
    };
    this.records.set(node, record);
    return record;
  }

  /** The lines of the object's record that lead nowhere, as when a list element has been renamed. */
  deadRetainedPaths(resource: Resource): readonly FieldPath[] {
    return this.recordOf(resource, resource.node).dead;
  }

  target(resource: Resource): Target {
    // The record is read on demand, when edits may have moved list elements, so it goes by the tree as it is now.
    const { node } = resource;
    const retained = (): PathSet => this.recordOf(resource, node).paths;
    const template = this.federation.unwrap(resource);
    return template ? new FederatedTarget(resource, template, retained) : new PlainTarget(resource, retained);
  }

  asDeployed(variant: Variant): Deployed {
    const { deployment, built } = variant;
    const index = this.indexes.get(deployment) ?? new EvidenceIndex(deployment, this.federation);
    this.indexes.set(deployment, index);
    return { variant, target: this.target(built), evidence: new Evidence(index, variant) };
  }

  private subjectOf({ target, evidence }: Deployed, object: Resource, cluster?: string): Subject {
    const { manifest } = target;
    const annotations = target.annotationsIn(cluster, object === manifest ? undefined : object);
    return { manifest, object, annotations, evidence, isRetained: (path) => target.isRetained(path) };
  }

  /** `object` is the manifest, or its live counterpart in `cluster`. */
  assess(deployed: Deployed, object = deployed.target.manifest, cluster?: string): Assessment {
    const matches = this.rules.matches(this.subjectOf(deployed, object, cluster));
    const claims = claimsOnPresentFields(matches, object);
    const { resource } = deployed.variant;
    const userRules = this.userRules.for(deployed.target, resource);
    this.pathSlips.note(userRules, object.node, resource);
    for (const userRule of userRules) {
      const { paths, ifAbsent, clusters } = userRule;
      if (cluster !== undefined && clusters?.includes(cluster) === false) continue;
      const found = paths.flatMap(({ find }) => find(object.node)).flatMap((path) => withoutReservedKeys(path, object));
      for (const path of found) claims.push({ path, owner: ownerBy(userRule), ifAbsent, clusters });
    }
    return { matches, claims };
  }

  /** The fields of `object` that only seem to be owned. The arguments are those of `assess`. */
  unclaimed(deployed: Deployed, object = deployed.target.manifest, cluster?: string): Unclaimed[] {
    const { manifest, droppedAnnotations } = deployed.target;
    if (!droppedAnnotations && !this.rules.mayObjectTo(manifest)) return [];
    const found = withIneffectiveEvidence(this.rules, this.subjectOf(deployed, object, cluster), deployed.target);
    if (found.length === 0) return found;
    // A placeholder names no owner, so it does not make up for the one that will not come.
    const { claims } = this.assess(deployed, object, cluster);
    const withOwner = claims.filter(({ dormant, rule }) => !dormant && !rule?.fieldIsEvidence);
    const claimed = new PathSet(withOwner.map(({ path }) => path));
    return found.filter(({ path }) => !claimed.covers(path));
  }

  /** The owned fields of the stored object around the manifest, with their paths in that. */
  wrapperClaims(deployed: Deployed): Claim[] {
    const { wrapper } = deployed.target;
    if (!wrapper) return [];
    const matches = this.rules.matches(this.subjectOf(deployed, wrapper)).filter(({ rule }) => rule.perStoredObject);
    return claimsOnPresentFields(matches, wrapper);
  }
}

/** Decides which fields of an object a controller owns. Stripping and retaining both start here. */
import {
  ANNOTATIONS,
  anyOf,
  formatTypeName,
  InputError,
  isTransient,
  type Matcher,
  once,
  type Resource,
} from '../../krm';
import { entriesOf, getIn, type Path } from '../../yaml';
import { RETAINED } from '../keys';
import { Evidence, isExported } from './evidence';
import { annotationsIn, Federation, TEMPLATE } from './federation';
import { PathSet } from './path-set';
import type { Rule, Subject } from './rule';
import { RULES, serverMetadata } from './rules';
import { type RuleOptions, UserRules, type UserRuleSettings } from './user-rules';

export interface RetentionSettings extends UserRuleSettings {
  readonly enable?: readonly string[];
  readonly disable?: readonly string[];
}

export interface Claim extends RuleOptions {
  readonly path: Path;
  readonly owner: string;
  /** The built-in rule, if it was one. */
  readonly rule?: Rule;
}

/** An item of the package, seen through its KubeFed wrapper if it has one. */
export interface Target {
  readonly resource: Resource;
  /** What it puts on a cluster: the resource itself, or a wrapper's template. */
  readonly manifest: Resource;
  readonly isWrapper: boolean;
  /** The paths of `resource` whose values came from a snapshot. */
  readonly retained: () => PathSet;
}

interface SwitchedRule {
  readonly rule: Rule;
  readonly on: Rule['on'];
  readonly ofKind: Matcher;
}

const RESERVED = /^(krm-truce|config\.kubernetes\.io|(internal|kustomize)\.(config\.k8s\.io|kpt\.dev))\//;

/** The orchestrator's keys and ours are nobody else's, so a claim on a whole map is a claim on its other keys. */
function withoutReservedKeys(path: Path, object: Resource): Path[] {
  const [metadata, map, key] = path;
  if (metadata !== 'metadata' || (map !== 'annotations' && map !== 'labels')) return [path];
  const keys = key === undefined ? entriesOf(object.get(...path)).map(([each]) => each) : [String(key)];
  return keys.filter((each) => !isTransient(each) && !RESERVED.test(each)).map((each) => [metadata, map, each]);
}

export class Retention {
  private readonly federation: Federation;
  private readonly evidence: Evidence;
  private readonly userRules: UserRules;
  private readonly rules: readonly SwitchedRule[];
  private readonly rulesByType = new Map<string, readonly SwitchedRule[]>();

  constructor(settings: RetentionSettings, items: readonly Resource[]) {
    const { enable = [], disable = [] } = settings;
    const both = enable.find((name) => disable.includes(name));
    if (both !== undefined) throw new InputError(`the rule ${both} is in both enable and disable; take it out of one.`);

    this.federation = new Federation(items);
    this.evidence = new Evidence(
      items.filter((item) => item.isDeployable).map((item) => this.federation.unwrap(item) ?? item),
    );
    this.userRules = new UserRules(settings, items);
    this.rules = RULES.map((rule) => {
      const on = disable.includes(rule.name) ? 'none' : enable.includes(rule.name) ? 'all' : rule.on;
      return { rule, on, ofKind: anyOf(rule.kinds ?? ['*']) };
    }).filter(({ on }) => on !== 'none');
  }

  /** The rules that are on for this object. Which kinds a rule looks at is settled once per type. */
  private rulesFor(manifest: Resource): Rule[] {
    const type = formatTypeName(manifest);
    const candidates = this.rulesByType.get(type) ?? this.rules.filter(({ ofKind }) => ofKind(manifest));
    this.rulesByType.set(type, candidates);
    return candidates.filter(({ on }) => on === 'all' || isExported(manifest)).map(({ rule }) => rule);
  }

  target(resource: Resource): Target {
    const template = this.federation.unwrap(resource);
    const { node } = resource;
    const retained = once(() => new PathSet(this.userRules.pathsIn(resource, RETAINED).flatMap((find) => find(node))));
    return { resource, manifest: template ?? resource, isWrapper: template !== undefined, retained };
  }

  private subject({ resource, manifest, isWrapper, retained }: Target, object: Resource, cluster?: string): Subject {
    const annotations = isWrapper ? annotationsIn(resource, cluster) : resource.get(...ANNOTATIONS);
    const isRetained = (path: Path): boolean => !isWrapper && retained().covers(path);
    return { manifest, object, annotations, evidence: this.evidence, isRetained };
  }

  private builtInClaims(subject: Subject, only?: Rule): Claim[] {
    const claims: Claim[] = [];
    for (const rule of this.rulesFor(subject.manifest)) {
      const found = rule === (only ?? rule) ? rule.find(subject) : undefined;
      if (!found) continue;
      for (const path of found.fields)
        if (getIn(subject.object.node, path)) claims.push({ path, owner: found.owner, rule });
    }
    return claims;
  }

  /** Whom a rule names as the owner, whether or not the manifest has the fields. */
  ownerUnder(rule: Rule, target: Target): string | undefined {
    const isOn = this.rulesFor(target.manifest).includes(rule);
    return isOn ? rule.find(this.subject(target, target.manifest))?.owner : undefined;
  }

  /** A wrapper is a stored object too, with server metadata of its own. */
  wrapperClaims(target: Target): Claim[] {
    return this.builtInClaims(this.subject(target, target.resource), serverMetadata);
  }

  /** The owned fields that `object` has. It is the target's manifest, or its live counterpart in `cluster`. */
  claims(target: Target, object: Resource, cluster?: string): Claim[] {
    const { resource, manifest } = target;
    const claims = this.builtInClaims(this.subject(target, object, cluster));
    for (const { origin, paths, ifAbsent, clusters } of this.userRules.for(resource, manifest)) {
      if (cluster !== undefined && clusters?.includes(cluster) === false) continue;
      for (const path of paths
        .flatMap((find) => find(object.node))
        .flatMap((each) => withoutReservedKeys(each, object))) {
        claims.push({ path, owner: `a controller, as ${origin} says`, ifAbsent, clusters });
      }
    }
    return claims;
  }
}

/** Where a field of the manifest stands in the resource. */
export function pathInResource({ isWrapper }: Target, path: Path): Path {
  return isWrapper ? [...TEMPLATE, ...path] : path;
}

/** What the package and the settings say about the Config Connector that will run an object. */
import { formatTypeName, groupBy, memoized, once, type Resource } from '../../krm';
import { CONFIG_CONNECTOR, isCloudGroup } from '../kinds';
import type { Variant, Deployment } from '../deployment';
import type { Path } from '../../yaml';
import type { FileFacts } from '../placement';
import { type Release, releaseNamed } from './releases';

const OPERATOR_GROUP = `core${CONFIG_CONNECTOR}`;

/** Config Connector reads a context under no other name. */
export const CONTEXT_NAME = `configconnectorcontext.${OPERATOR_GROUP}`;

/** Config Connector, as it is set up for one object in one deployment. */
export interface Installation {
  /** The ConfigConnector object, if it is in cluster mode, where contexts do nothing. */
  readonly clusterMode: Resource | undefined;
  readonly context: Resource | undefined;
  readonly namespace: Resource | undefined;
  readonly release: Release;
}

/** Whether Config Connector runs a controller for the object. */
export function isCloudResource({ group, isDeployable }: Resource): boolean {
  return isCloudGroup(group) && isDeployable;
}

export function isContext(object: Resource): boolean {
  return object.is(OPERATOR_GROUP, 'ConfigConnectorContext') && object.name === CONTEXT_NAME;
}

/** A context's controllers by `Kind.group`. */
export const CONTROLLER_OVERRIDES: Path = ['spec', 'experiments', 'controllerOverrides'];

export function overridePath(resource: Resource): Path {
  return [...CONTROLLER_OVERRIDES, formatTypeName(resource)];
}

const CLUSTER_MODE = 'cluster mode';

/** The key under which an object that sets Config Connector up is looked for; undefined for any other object. */
function subjectOf(object: Resource): string | undefined {
  if (object.is('', 'Namespace')) return `namespace ${object.name}`;
  if (object.group !== OPERATOR_GROUP) return undefined;
  if (object.kind === 'ConfigConnector' && object.text('spec', 'mode') === 'cluster') return CLUSTER_MODE;
  return isContext(object) ? `context ${object.namespace}` : undefined;
}

export interface InstallationOptions {
  /** The installed release. Without it, the namespace's context names it, or else it is the fallback. */
  readonly version?: string | undefined;
  /** Whether to search the files around for a context that the items lack. That may read the whole repository. */
  readonly looksAround?: boolean;
}

export class Installations {
  private readonly membersBySubject = memoized(({ members }: Deployment) =>
    groupBy(members, ({ built }) => subjectOf(built)),
  );
  private readonly itemsBySubject = once(() => groupBy(this.items, subjectOf));

  constructor(
    private readonly items: readonly Resource[],
    private readonly layout: FileFacts,
    private readonly options: InstallationOptions,
  ) {}

  of(variant: Variant): Installation {
    const { namespace } = variant.built;
    const clusterMode = this.find(variant, CLUSTER_MODE);
    const context = clusterMode
      ? undefined
      : (this.find(variant, `context ${namespace}`) ?? this.contextAround(variant));
    // An empty `spec.version` pins nothing.
    const pinned = context?.text('spec', 'version')?.trim() ?? '';
    const release = releaseNamed(this.options.version ?? (pinned || undefined));
    return { clusterMode, context, namespace: this.find(variant, `namespace ${namespace}`), release };
  }

  /** The nearest context outside the items, unless a ConfigConnector there is in cluster mode. */
  private contextAround(target: Variant): Resource | undefined {
    if (!this.options.looksAround) return undefined;
    const { resource, built, deployment } = target;
    const around = (namespace: string): readonly Resource[] =>
      this.layout.objectsAround(resource, OPERATOR_GROUP, namespace);
    if (around('').some((object) => subjectOf(object) === CLUSTER_MODE)) return undefined;
    const candidates = around(built.namespace)
      .filter(isContext)
      .map((context) => ({ resource: context, built: context, references: [], deployment }));
    return deployment.bestEvidenceFor(target, candidates)?.variant.resource;
  }

  /**
   * The operator's objects are often deployed apart from those that they govern, and mostly hold objects back. So where
   * the deployment has none, one elsewhere in the same package still counts.
   */
  private find(target: Variant, subject: string): Resource | undefined {
    const { deployment } = target;
    const { layout } = this;
    const candidates = this.membersBySubject(deployment).get(subject) ?? [];
    const found = deployment.bestEvidenceFor(target, candidates)?.variant;
    // The file's own object shows this run's edits, which a built one does not.
    if (found) return found.references.length > 0 ? found.built : found.resource;
    if (candidates.length > 0) return undefined;
    return this.itemsBySubject()
      .get(subject)
      ?.findLast((item) => layout.rootPackageOf(item) === layout.rootPackageOf(target.resource));
  }
}

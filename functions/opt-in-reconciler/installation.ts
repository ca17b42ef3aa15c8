/** What the package and the settings say about the Config Connector that will run an object. */
import { formatTypeName, groupBy, type Resource } from '../../lib/krm';
import { CONFIG_CONNECTOR } from '../../lib/kube/kinds';
import type { Appearance, Deployment } from '../../lib/kube/layout/deployment';
import type { Path } from '../../lib/yaml';
import { messages, type Run } from './messages';
import { FALLBACK, releaseRank } from './releases';
import { NEWEST, OLDEST } from './table';

export const OPERATOR_GROUP = `core${CONFIG_CONNECTOR}`;
/** Config Connector reads a context under no other name. */
export const CONTEXT_NAME = `configconnectorcontext.${OPERATOR_GROUP}`;

export interface Release {
  readonly name: string;
  readonly rank: number;
  readonly beyondTable: boolean;
}

/** Config Connector, as it is set up for one object in one deployment. */
export interface Installation {
  /** The ConfigConnector object, if it is in cluster mode, where contexts do nothing. */
  readonly clusterMode: Resource | undefined;
  readonly context: Resource | undefined;
  readonly namespace: Resource | undefined;
  readonly release: Release;
}

export function overridePath(resource: Resource): Path {
  return ['spec', 'experiments', 'controllerOverrides', formatTypeName(resource)];
}

const CLUSTER_MODE = 'cluster mode';

/** What an object settles, if it is one that sets Config Connector up. */
function subjectOf(object: Resource): string | undefined {
  if (object.is('', 'Namespace')) return `namespace ${object.name}`;
  if (object.group !== OPERATOR_GROUP) return undefined;
  if (object.kind === 'ConfigConnector' && object.text('spec', 'mode') === 'cluster') return CLUSTER_MODE;
  return object.kind === 'ConfigConnectorContext' && object.name === CONTEXT_NAME
    ? `context ${object.namespace}`
    : undefined;
}

export class Installations {
  private readonly byDeployment = new Map<Deployment, Map<string | undefined, Appearance[]>>();
  private readonly items: ReadonlyMap<string | undefined, readonly Resource[]>;
  private readonly releases = new Map<string, Release>();

  constructor(private readonly run: Run) {
    this.items = groupBy(run.items, subjectOf);
    if (run.config.version !== undefined) this.release(run.config.version);
  }

  of(appearance: Appearance): Installation {
    const { namespace } = appearance.built;
    const clusterMode = this.find(appearance, CLUSTER_MODE);
    const context = clusterMode ? undefined : this.find(appearance, `context ${namespace}`);
    // An empty `spec.version` pins nothing.
    const pinned = context?.text('spec', 'version')?.trim() ?? '';
    const release = this.release(this.run.config.version ?? (pinned || FALLBACK), context);
    return { clusterMode, context, namespace: this.find(appearance, `namespace ${namespace}`), release };
  }

  /**
   * The operator's objects are often deployed apart from those that they govern, and mostly hold objects back. So where
   * the deployment has none, one elsewhere in the same package still counts.
   */
  private find(target: Appearance, subject: string): Resource | undefined {
    const { deployment } = target;
    const { layout } = this.run;
    const members = this.byDeployment.get(deployment) ?? groupBy(deployment.members, ({ built }) => subjectOf(built));
    this.byDeployment.set(deployment, members);
    const candidates = members.get(subject) ?? [];
    const found = deployment.witnessFor(target, candidates)?.appearance;
    // The file's own object shows this run's edits, which a built one does not.
    if (found) return found.references.length > 0 ? found.built : found.resource;
    if (candidates.length > 0) return undefined;
    return this.items
      .get(subject)
      ?.findLast((item) => layout.rootPackageOf(item) === layout.rootPackageOf(target.resource));
  }

  private release(name: string, context?: Resource): Release {
    const known = this.releases.get(name);
    if (known) return known;
    const rank = releaseRank(name);
    const named = { resource: context, field: context && ['spec', 'version'], release: name };
    if (rank === undefined) throw messages.failure('invalid-release', named);
    if (rank < (releaseRank(OLDEST) ?? 0)) throw messages.failure('release-too-old', { ...named, oldest: OLDEST });
    const beyondTable = rank > (releaseRank(NEWEST) ?? 0);
    if (beyondTable) this.run.report('release-too-new', { ...named, newest: NEWEST });
    const release = { name, rank, beyondTable };
    this.releases.set(name, release);
    return release;
  }
}

/** What the package and the settings say about the Config Connector that will run the objects. */
import { formatTypeName, type Resource } from '../../lib/krm';
import { CONFIG_CONNECTOR } from '../../lib/kube/kinds';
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

export function overridePath(resource: Resource): Path {
  return ['spec', 'experiments', 'controllerOverrides', formatTypeName(resource)];
}

export class Installation {
  /** The ConfigConnector object, if it is in cluster mode, where contexts do nothing. */
  readonly clusterMode: Resource | undefined;
  private readonly contexts = new Map<string, Resource>();
  private readonly namespaces = new Map<string, Resource>();
  private readonly releases = new Map<string, Release>();

  constructor(private readonly run: Run) {
    for (const item of run.items) {
      if (item.is('', 'Namespace')) this.namespaces.set(item.name, item);
      else if (item.is(OPERATOR_GROUP, 'ConfigConnectorContext') && item.name === CONTEXT_NAME)
        this.contexts.set(item.namespace, item);
    }
    this.clusterMode = run.items.find(
      (item) => item.is(OPERATOR_GROUP, 'ConfigConnector') && item.text('spec', 'mode') === 'cluster',
    );
    if (run.config.version !== undefined) this.release(run.config.version);
  }

  contextOf({ namespace }: Resource): Resource | undefined {
    return this.clusterMode ? undefined : this.contexts.get(namespace);
  }

  namespaceOf({ namespace }: Resource): Resource | undefined {
    return this.namespaces.get(namespace);
  }

  releaseOf(resource: Resource): Release {
    const context = this.contextOf(resource);
    // An empty `spec.version` pins nothing.
    const pinned = context?.text('spec', 'version')?.trim() ?? '';
    return this.release(this.run.config.version ?? (pinned || FALLBACK), context);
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

/** What the package and the settings say about the Config Connector that will run the objects. */
import type { Config } from '../../generated/opt-in-reconciler';
import { type Context, formatTypeName, InputError, type Resource } from '../../lib/krm';
import { CONFIG_CONNECTOR } from '../../lib/kube/kinds';
import type { Path } from '../../lib/yaml';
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

  constructor(private readonly run: Context<Config>) {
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
    const field = context && ['spec', 'version'];
    if (rank === undefined)
      throw new InputError(`"${name}" is not a release such as 1.151.0; correct it, or set version.`, context, field);
    if (rank < (releaseRank(OLDEST) ?? 0)) {
      throw new InputError(
        `Config Connector ${name} is older than ${OLDEST}, the first release with a table of controllers; upgrade it first.`,
        context,
        field,
      );
    }
    const beyondTable = rank > (releaseRank(NEWEST) ?? 0);
    if (beyondTable) {
      this.run.report.warning(
        `Config Connector ${name} is newer than ${NEWEST}, whose table is used instead; name newer kinds in directKinds.`,
        context,
        field,
      );
    }
    const release = { name, rank, beyondTable };
    this.releases.set(name, release);
    return release;
  }
}

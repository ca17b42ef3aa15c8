/** The per-namespace switch. An override moves every object of its kind in the namespace, so all of them have a say. */
import { formatTypeName, groupBy, type Resource } from '../../lib/krm';
import { CONTEXT_NAME, overridePath } from '../../lib/kube/config-connector/installation';
import { directSendsAllLabels, refusedKeysOf } from '../../lib/kube/config-connector/labels';
import { DIRECT, type Routed } from '../../lib/kube/config-connector/routing';
import { messages, type Run } from './messages';
import type { Survey } from './survey';

/** The chosen objects of one kind under one context. */
interface Group {
  /** One of them. */
  readonly resource: Resource;
  /** Undefined if there is none, or none that this run may edit. */
  readonly context: Resource | undefined;
  /** An object that is not chosen, and that the override would move too. */
  readonly bystander: Resource | undefined;
}

/** A context in a base would move objects in every overlay, so only one that is built at most once counts. */
function isWritable({ items, deployments, isExcluded }: Run, context: Resource): boolean {
  return (
    items.includes(context) && context.isDeployable && !isExcluded(context) && deployments.builtOf(context).length <= 1
  );
}

function groupsOf(run: Run, survey: Survey, objects: readonly Routed[], wouldMove: (peer: Routed) => boolean): Group[] {
  const chosen = new Set(objects.map(({ resource }) => resource));
  const others = groupBy(
    run.items.filter((item) => item.isDeployable && !chosen.has(item)),
    formatTypeName,
  );
  const byType = groupBy(objects, ({ resource }) => formatTypeName(resource));
  return [...byType].flatMap(([type, ofType]) => {
    const peers = (others.get(type) ?? []).flatMap((peer) => survey.route(peer) ?? []).filter(wouldMove);
    const peersByContext = groupBy(peers, ({ installation }) => installation.context);
    const byContext = groupBy(ofType, ({ installation, resource }) => installation.context ?? resource.namespace);
    return [...byContext.values()].map(([{ resource, installation }]) => {
      const { context } = installation;
      return {
        resource,
        context: context && isWritable(run, context) ? context : undefined,
        bystander: peersByContext.get(context)?.[0].resource,
      };
    });
  });
}

function isNotDirect({ isDirect }: Routed): boolean {
  return !isDirect;
}

function isRoutedByContext({ route }: Routed): boolean {
  return route.by === 'context';
}

/**
 * The objects of kustomize builds that an override would break through their labels, by context. A base's object has
 * another context in each overlay, and need not be among the items.
 */
function labelledInBuilds(
  { config }: Run,
  survey: Survey,
  objects: readonly Routed[],
): Map<Resource | undefined, Routed[]> {
  const atRisk = config.force ? [] : objects.filter(({ resource }) => directSendsAllLabels(resource));
  const labelled = survey.builtWith(atRisk, (built) => refusedKeysOf(built).length > 0);
  return groupBy(labelled.filter(isNotDirect), ({ installation }) => installation.context);
}

export function addOverrides(run: Run, survey: Survey, objects: readonly Routed[]): void {
  const warned = new Set<string>();
  const labelled = labelledInBuilds(run, survey, objects);
  for (const group of groupsOf(run, survey, objects, isNotDirect)) {
    const { resource, context } = group;
    const { group: apiGroup, kind, namespace } = resource;
    const bystander =
      group.bystander ?? labelled.get(context)?.find((each) => each.resource.is(apiGroup, kind))?.resource;
    if (context && bystander) run.report('override-moves-others', { resource: context, kind, bystander });
    else if (context) context.set(overridePath(resource), DIRECT);
    else if (!warned.has(namespace)) {
      warned.add(namespace);
      const namespaceHas = namespace === '' ? 'objects without a namespace have' : `namespace "${namespace}" has`;
      run.report('no-context', { resource, namespaceHas, name: CONTEXT_NAME });
    }
  }
}

export function refuseClusterMode(objects: readonly Routed[]): void {
  const resource = objects.find(({ installation }) => installation.clusterMode)?.installation.clusterMode;
  if (resource) throw messages.failure('cluster-mode', { resource, field: ['spec', 'mode'] });
}

export function removeOverrides(run: Run, survey: Survey, objects: readonly Routed[]): void {
  for (const { resource, context, bystander } of groupsOf(run, survey, objects, isRoutedByContext)) {
    const path = overridePath(resource);
    if (!bystander && context?.text(...path) === DIRECT) context.prune(path);
  }
}

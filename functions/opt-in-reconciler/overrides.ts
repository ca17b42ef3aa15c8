/** The per-namespace switch. An override moves every object of its kind in the namespace, so all of them have a say. */
import { formatTypeName, groupBy, type Resource } from '../../lib/krm';
import { CONTEXT_NAME, overridePath } from '../../lib/kube/config-connector/installation';
import { directSendsAllLabels, refusedKeysOf } from '../../lib/kube/config-connector/labels';
import { DIRECT, type RoutedObject } from '../../lib/kube/config-connector/routing';
import type { CheckedRouter } from './checked-router';
import { messages, type Run } from './messages';

/** The chosen objects of one kind under one context. */
interface KindGroup {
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

function groupsOf(
  run: Run,
  router: CheckedRouter,
  objects: readonly RoutedObject[],
  wouldMove: (peer: RoutedObject) => boolean,
): KindGroup[] {
  const chosen = new Set(objects.map(({ resource }) => resource));
  const others = groupBy(
    run.items.filter((item) => item.isDeployable && !chosen.has(item)),
    formatTypeName,
  );
  const byType = groupBy(objects, ({ resource }) => formatTypeName(resource));
  return [...byType].flatMap(([type, ofType]) => {
    const peers = (others.get(type) ?? []).flatMap((peer) => router.route(peer) ?? []).filter(wouldMove);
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

function isNotDirect({ isDirect }: RoutedObject): boolean {
  return !isDirect;
}

/**
 * The objects of kustomize builds that an override would break through their labels, by context. A base's object has
 * another context in each overlay, and need not be among the items.
 */
function labelledInBuilds(
  { settings, deployments }: Run,
  router: CheckedRouter,
  objects: readonly RoutedObject[],
): Map<Resource | undefined, RoutedObject[]> {
  const atRisk = settings.force ? [] : objects.filter(({ resource }) => directSendsAllLabels(resource));
  const variants = atRisk.flatMap(({ resource }) => deployments.builtOf(resource));
  const builds = new Set(variants.map(({ deployment }) => deployment));
  const members = [...builds].flatMap((build) => build.members);
  const labelled = members.filter(({ built }) => refusedKeysOf(built).length > 0).map((each) => router.asBuilt(each));
  return groupBy(labelled.filter(isNotDirect), ({ installation }) => installation.context);
}

export function addOverrides(run: Run, router: CheckedRouter, objects: readonly RoutedObject[]): void {
  const warned = new Set<string>();
  const labelled = labelledInBuilds(run, router, objects);
  for (const group of groupsOf(run, router, objects, isNotDirect)) {
    const { resource, context } = group;
    const { group: apiGroup, kind, namespace } = resource;
    const bystander =
      group.bystander ?? labelled.get(context)?.find((each) => each.resource.is(apiGroup, kind))?.resource;
    if (context && bystander) run.report('override-moves-others', { resource: context, kind, bystander });
    else if (context) context.set(overridePath(resource), DIRECT);
    else if (!warned.has(namespace)) {
      warned.add(namespace);
      run.report('no-context', { resource, name: CONTEXT_NAME });
    }
  }
}

export function refuseClusterMode(objects: readonly RoutedObject[]): void {
  const resource = objects.find(({ installation }) => installation.clusterMode)?.installation.clusterMode;
  if (resource) throw messages.failure('cluster-mode', { resource, field: ['spec', 'mode'] });
}

export function removeOverrides(run: Run, router: CheckedRouter, objects: readonly RoutedObject[]): void {
  const groups = groupsOf(run, router, objects, ({ route }) => route.by === 'context');
  for (const { resource, context, bystander } of groups) {
    const path = overridePath(resource);
    if (!bystander && context?.text(...path) === DIRECT) context.prune(path);
  }
}

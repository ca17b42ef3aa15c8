/** The per-namespace switch. An override moves every object of its kind in the namespace, so all of them have a say. */
import type { Config } from '../../generated/opt-in-reconciler';
import { type Context, formatTypeName, groupBy, InputError, type Resource } from '../../lib/krm';
import { CONTEXT_NAME, type Installation, overridePath } from './installation';
import { DIRECT, type Routed } from './routing';

function peerKey(resource: Resource): string {
  return `${resource.namespace}/${formatTypeName(resource)}`;
}

/** For each kind and namespace among the objects: one of them, and a peer that is not among them, if there is one. */
function kindsAndBystanders(
  { items }: Context<Config>,
  objects: readonly Routed[],
  counts: (peer: Resource) => boolean,
): [Resource, Resource | undefined][] {
  const chosen = new Set(objects.map(({ resource }) => resource));
  const others = groupBy(
    items.filter((item) => item.isDeployable && !chosen.has(item)),
    peerKey,
  );
  return [...groupBy(chosen, peerKey)].map(([key, [first]]) => [first, others.get(key)?.find(counts)]);
}

function writableContext(run: Context<Config>, installation: Installation, resource: Resource): Resource | undefined {
  const context = installation.contextOf(resource);
  return context?.isDeployable && !run.isExcluded(context) ? context : undefined;
}

/** `wouldMove` says whether an override would change the controller of an object that was not chosen. */
export function addOverrides(
  run: Context<Config>,
  installation: Installation,
  objects: readonly Routed[],
  wouldMove: (peer: Resource) => boolean,
): void {
  const { report } = run;
  if (installation.clusterMode) {
    throw new InputError(
      'Config Connector is in cluster mode, where it ignores ConfigConnectorContext overrides; use via: annotation.',
      installation.clusterMode,
      ['spec', 'mode'],
    );
  }
  const warned = new Set<string>();
  for (const [resource, bystander] of kindsAndBystanders(run, objects, wouldMove)) {
    const { kind, namespace } = resource;
    const context = writableContext(run, installation, resource);
    if (context && !bystander) context.set(overridePath(resource), DIRECT);
    else if (context) {
      report.warning(
        `no override for ${kind}: it would also move ${String(bystander)}, which is held back or not selected. Use via: annotation for the others.`,
        context,
      );
    } else if (!warned.has(namespace)) {
      warned.add(namespace);
      const gap = namespace === '' ? 'objects without a namespace have' : `namespace "${namespace}" has`;
      report.warning(
        `${gap} no ConfigConnectorContext named ${CONTEXT_NAME} that this function may edit, so nothing there is opted in. Add one to the package, or use via: annotation.`,
        resource,
      );
    }
  }
}

export function removeOverrides(
  run: Context<Config>,
  installation: Installation,
  objects: readonly Routed[],
  wouldMove: (peer: Resource) => boolean,
): void {
  for (const [resource, bystander] of kindsAndBystanders(run, objects, wouldMove)) {
    const context = writableContext(run, installation, resource);
    const path = overridePath(resource);
    if (!bystander && context?.text(...path) === DIRECT) context.prune(path);
  }
}

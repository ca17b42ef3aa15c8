/** The per-namespace switch. An override moves every object of its kind in the namespace, so all of them have a say. */
import { formatTypeName, groupBy, type Resource } from '../../lib/krm';
import { CONTEXT_NAME, type Installation, overridePath } from './installation';
import { messages, type Run } from './messages';
import { DIRECT, type Routed } from './routing';

function peerKey(resource: Resource): string {
  return `${resource.namespace}/${formatTypeName(resource)}`;
}

/** For each kind and namespace among the objects: one of them, and a peer that is not among them, if there is one. */
function kindsAndBystanders(
  { items }: Run,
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

function writableContext(run: Run, installation: Installation, resource: Resource): Resource | undefined {
  const context = installation.contextOf(resource);
  return context?.isDeployable && !run.isExcluded(context) ? context : undefined;
}

/** `wouldMove` says whether an override would change the controller of an object that was not chosen. */
export function addOverrides(
  run: Run,
  installation: Installation,
  objects: readonly Routed[],
  wouldMove: (peer: Resource) => boolean,
): void {
  const { report } = run;
  if (installation.clusterMode) {
    throw messages.failure('cluster-mode', { resource: installation.clusterMode, field: ['spec', 'mode'] });
  }
  const warned = new Set<string>();
  for (const [resource, bystander] of kindsAndBystanders(run, objects, wouldMove)) {
    const { kind, namespace } = resource;
    const context = writableContext(run, installation, resource);
    if (context && !bystander) context.set(overridePath(resource), DIRECT);
    else if (context && bystander) report('override-moves-others', { resource: context, kind, bystander });
    else if (!warned.has(namespace)) {
      warned.add(namespace);
      const namespaceHas = namespace === '' ? 'objects without a namespace have' : `namespace "${namespace}" has`;
      report('no-context', { resource, namespaceHas, name: CONTEXT_NAME });
    }
  }
}

export function removeOverrides(
  run: Run,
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

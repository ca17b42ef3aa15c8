/** What Kustomizations and HelmReleases say in the same words. */
import type { Resource } from '../../krm';
import type { ObjectId } from '../../kube/object-id';
import { isTrue, type Node, textIn } from '../../yaml';
import type { Keeping } from '../applier';
import { settingIn } from './setting';

/** The object that a reference names. It is in its holder's namespace unless it says otherwise. */
export function referredTo(reference: Node | undefined, group: string, namespace: string): ObjectId {
  return {
    group,
    kind: textIn(reference, 'kind') ?? '',
    namespace: settingIn(reference, 'namespace') ?? namespace,
    name: textIn(reference, 'name') ?? '',
  };
}

export function dependenciesOf(holder: Resource): ObjectId[] {
  const { group, kind, namespace } = holder;
  const named = holder.list('spec', 'dependsOn').map((each) => ({ ...referredTo(each, group, namespace), kind }));
  return named.filter(({ name }) => name !== '');
}

/** Named after the object that holds the way to it. */
export function clusterOf(holder: Resource): string | undefined {
  const nameIn = (key: string): string | undefined => holder.text('spec', 'kubeConfig', key, 'name');
  const name = nameIn('secretRef') ?? nameIn('configMapRef');
  return name && [holder.namespace, name].filter(Boolean).join('/');
}

/** A suspended unit applies nothing, and deletes nothing when it goes. */
export function suspensionOf(holder: Resource): { delay: string; orphans: Keeping } | undefined {
  if (!isTrue(holder.nodeAt('spec', 'suspend'))) return undefined;
  return { delay: 'it is suspended', orphans: { reason: `its ${holder.kind} is suspended`, isCertain: true } };
}

/** The annotations with which an object tells Argo CD how to treat it. */
import { type Resource, splitList } from '../../krm';
import { carries } from '../../kube/inventory/pruning';
import { isCrd } from '../../kube/kinds';
import type { Handling, Keeping } from '../applier';
import { RESOURCE_POLICY } from '../helm/markers';
import type { Method } from '../unit';

export const SYNC_OPTIONS = { key: 'argocd.argoproj.io/sync-options', isList: true };

const HOOK = 'argocd.argoproj.io/hook';
const HELM_HOOK = 'helm.sh/hook';

/** The hooks that a sync runs. The others are for a deletion, a rollback or a test. */
const SYNC_HOOKS = ['PreSync', 'Sync', 'PostSync', 'SyncFail'];
const HELM_SYNC_HOOKS = ['pre-install', 'pre-upgrade', 'post-install', 'post-upgrade'];

export function hasOption(object: Resource, value: string): boolean {
  return carries(object, { ...SYNC_OPTIONS, value });
}

function carrying(option: string): string {
  return `it carries ${SYNC_OPTIONS.key}: ${option}`;
}

/** The annotation that makes it a hook, as `K: V`. */
function hookMarkerOf(object: Resource): string | undefined {
  const own = object.annotation(HOOK);
  if (own !== undefined) return own === 'Skip' ? undefined : `${HOOK}: ${own}`;
  const helms = object.annotation(HELM_HOOK);
  return helms === undefined || helms === 'crd-install' ? undefined : `${HELM_HOOK}: ${helms}`;
}

export function isHook(object: Resource): boolean {
  return hookMarkerOf(object) !== undefined;
}

/** Whether a sync sends it to the cluster. */
export function isSynced(object: Resource): boolean {
  if (object.annotation(HOOK) === 'Skip') return false;
  if (!isHook(object)) return true;
  const names = (key: string, hooks: readonly string[]): boolean =>
    splitList(object.annotation(key) ?? '').some((hook) => hooks.includes(hook));
  return names(HOOK, SYNC_HOOKS) || names(HELM_HOOK, HELM_SYNC_HOOKS);
}

export function keptByMarker(object: Resource): Keeping | undefined {
  const hook = hookMarkerOf(object);
  if (hook !== undefined) return { reason: `it carries ${hook}`, isCertain: true };
  if (hasOption(object, 'Prune=false')) return { reason: carrying('Prune=false'), isCertain: true };
  if (!hasOption(object, 'Prune=confirm')) return undefined;
  return { reason: `${carrying('Prune=confirm')}, so a person decides`, isCertain: false };
}

/** What keeps it when its Application is deleted. */
export function sparedByMarker(object: Resource): Keeping | undefined {
  if (hasOption(object, 'Delete=false')) return { reason: carrying('Delete=false'), isCertain: true };
  if (object.annotation(RESOURCE_POLICY) === 'keep') {
    return { reason: `it carries ${RESOURCE_POLICY}: keep`, isCertain: true };
  }
  if (!hasOption(object, 'Delete=confirm')) return undefined;
  return { reason: `${carrying('Delete=confirm')}, so a person decides`, isCertain: false };
}

/** `syncOptions` are the Application's. A replacement wins over a server-side apply. */
export function methodByMarker(object: Resource, syncOptions: readonly string[]): Method {
  const isOn = (option: string): boolean => hasOption(object, option) || syncOptions.includes(option);
  const isServerSide = isOn('ServerSideApply=true') && !hasOption(object, 'ServerSideApply=false');
  return isServerSide && !isOn('Replace=true') ? 'server-side' : 'client-side';
}

/** `syncOptions` are the Application's. `Force=true` has no effect among those. */
export function handlingByMarker(object: Resource, syncOptions: readonly string[] = []): Handling | undefined {
  const hook = hookMarkerOf(object);
  if (hook !== undefined) return { way: 'recreates', reason: `it carries ${hook}` };
  if (!hasOption(object, 'Force=true')) return undefined;

  if (hasOption(object, 'Replace=true') || syncOptions.includes('Replace=true')) {
    // Argo CD updates these in place, since so much would go with them.
    if (isCrd(object) || object.is('', 'Namespace')) return undefined;
    const reason = hasOption(object, 'Replace=true')
      ? carrying('Force=true,Replace=true')
      : `${carrying('Force=true')}, and its Application has Replace=true`;
    return { way: 'recreates', reason };
  }
  // A server-side apply cannot be forced in this way.
  const isServerSide = methodByMarker(object, syncOptions) === 'server-side';
  return isServerSide ? undefined : { way: 'recreates-if-refused', reason: carrying('Force=true') };
}

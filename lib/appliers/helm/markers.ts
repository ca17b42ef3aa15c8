/** What an object's own annotations ask of Helm. */
import type { Resource } from '../../krm';
import type { Handling, Keeping } from '../applier';

export const RESOURCE_POLICY = 'helm.sh/resource-policy';
const HOOK = 'helm.sh/hook';

export function isHook(object: Resource): boolean {
  return object.annotation(HOOK) !== undefined;
}

export function runsOn(action: 'install' | 'upgrade', hook: Resource): boolean {
  const events = hook.annotation(HOOK)?.toLowerCase().split(',') ?? [];
  return events.some((event) => [`pre-${action}`, `post-${action}`].includes(event.trim()));
}

function carryingHook(object: Resource): string | undefined {
  const events = object.annotation(HOOK);
  return events === undefined ? undefined : `it carries ${HOOK}: ${events}`;
}

/** A hook is no part of the release's manifest, so Helm does not notice that it has gone. */
export function keptByMarker(object: Resource): Keeping | undefined {
  const isKept = object.annotation(RESOURCE_POLICY) === 'keep';
  const reason = isKept ? `it carries ${RESOURCE_POLICY}: keep` : carryingHook(object);
  return reason ? { reason, isCertain: true } : undefined;
}

/** Unlike an upgrade, an uninstall spares an object with any policy. */
export function sparedByUninstall(object: Resource): Keeping | undefined {
  const policy = object.annotation(RESOURCE_POLICY);
  return policy === undefined
    ? keptByMarker(object)
    : { reason: `it carries ${RESOURCE_POLICY}: ${policy}`, isCertain: true };
}

export function handlingByMarker(object: Resource): Handling | undefined {
  const reason = carryingHook(object);
  return reason ? { way: 'recreates', reason } : undefined;
}

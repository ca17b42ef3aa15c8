/** What an object's own annotations ask of Helm. */
import type { Resource } from '../../krm';
import type { Handling, Keeping } from '../applier';

export const RESOURCE_POLICY = 'helm.sh/resource-policy';
export const HOOK = 'helm.sh/hook';

/** Undefined if the object is no hook. */
export function carryingHook(object: Resource): string | undefined {
  const events = object.annotation(HOOK);
  return events === undefined ? undefined : `it carries ${HOOK}: ${events}`;
}

/** A hook is no part of the release's manifest, so Helm does not notice that it has gone. */
export function keptByMarker(object: Resource): Keeping | undefined {
  const isKept = object.annotation(RESOURCE_POLICY) === 'keep';
  const reason = isKept ? `it carries ${RESOURCE_POLICY}: keep` : carryingHook(object);
  return reason ? { reason, isCertain: true } : undefined;
}

export function handlingByMarker(object: Resource): Handling | undefined {
  const reason = carryingHook(object);
  return reason ? { way: 'recreates', reason } : undefined;
}

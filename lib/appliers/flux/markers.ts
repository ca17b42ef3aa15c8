/** What an object's own labels and annotations ask of kustomize-controller. */
import type { Resource } from '../../krm';
import type { Handling, Keeping } from '../applier';

export const KUSTOMIZE = 'kustomize.toolkit.fluxcd.io';

/** Flux reads a marker from a label or an annotation, and its value in any case. */
function carrying(object: Resource, name: string, value: string): string | undefined {
  const key = `${KUSTOMIZE}/${name}`;
  const written = [object.annotation(key), object.label(key)].find((each) => each?.toLowerCase() === value);
  return written && `it carries ${key}: ${written}`;
}

function whySkipped(object: Resource): string | undefined {
  return carrying(object, 'reconcile', 'disabled') ?? carrying(object, 'ssa', 'ignore');
}

export function keptByMarker(object: Resource): Keeping | undefined {
  const unpruned = carrying(object, 'prune', 'disabled');
  if (unpruned) return { reason: unpruned, isCertain: true };
  // Flux prunes by the live object's markers, and a manifest with one of these is never applied to it.
  const skipped = whySkipped(object);
  return skipped ? { reason: skipped, isCertain: false } : undefined;
}

export function forcedByMarker(object: Resource): Handling | undefined {
  const reason = carrying(object, 'force', 'enabled');
  return reason ? { way: 'recreates-if-refused', reason } : undefined;
}

export function handlingByMarker(object: Resource): Handling | undefined {
  const reason = whySkipped(object) ?? carrying(object, 'ssa', 'ifnotpresent');
  return reason ? { way: 'never-updates', reason } : forcedByMarker(object);
}

/** Only the alpha key with exactly `direct` works, and Config Connector says nothing about any other spelling. */
import { ANNOTATIONS, type Resource } from '../../lib/krm';
import { DIRECT, type RoutedObject } from '../../lib/kube/config-connector/routing';
import { RECONCILER } from '../../lib/kube/keys';
import type { Run } from './messages';

/** Upstream's release notes recommend this key, and its code ignores it. */
const IGNORED_KEY = 'cnrm.cloud.google.com/reconciler';
const KEYS = [RECONCILER, IGNORED_KEY];

function asksForDirect(value: string): boolean {
  return value.trim().toLowerCase() === DIRECT;
}

/** Whether an annotation asks for something other than the direct controller. It has no effect, but shows a wish. */
export function asksForAnother(resource: Resource): boolean {
  return KEYS.some((key) => !asksForDirect(resource.annotation(key) ?? DIRECT));
}

/** Whether the working key holds a value that does not work. */
export function isMisspelt(resource: Resource): boolean {
  return (resource.annotation(RECONCILER) ?? DIRECT) !== DIRECT;
}

/**
 * Removes the reconciler annotations that do nothing. The opt-in that follows writes the right one wherever that is wanted
 * and safe. With `isNeeded`, a right one stays even where Config Connector could do without it.
 */
export function tidy(object: RoutedObject, report: Run['report'], { isNeeded = false } = {}): void {
  const { resource, release } = object;
  // The table cannot say that the annotation does nothing on a kind, or in a release, that it does not cover.
  const isBeyondTable = object.controllers.length === 0 || release.standing === 'newer';
  const mayWork = object.canOptIn || (!object.hasDirect && isBeyondTable);
  for (const key of KEYS) {
    const value = resource.annotation(key);
    if (value === undefined) continue;
    const isRight = key === RECONCILER && value === DIRECT;
    if (isRight && isNeeded) continue;
    if (mayWork && (isRight || !asksForDirect(value))) continue;
    resource.remove([...ANNOTATIONS, key]);
    report('tidied', { resource, key, value });
  }
}

export function warnAboutMistakes({ resource, hasDirect, release }: RoutedObject, report: Run['report']): void {
  for (const key of KEYS) {
    const value = resource.annotation(key);
    if (value === undefined) continue;
    const field = [...ANNOTATIONS, key];
    const remedy = asksForDirect(value) ? 'Set tidy to repair it.' : 'Remove it to opt in, or exclude the object.';
    if (key === IGNORED_KEY) report('ignored-reconciler-key', { resource, field, remedy });
    else if (value !== DIRECT) report('ignored-reconciler-value', { resource, field, value, remedy });
    else if (!hasDirect) report('early-opt-in', { resource, field, release: release.name });
  }
}

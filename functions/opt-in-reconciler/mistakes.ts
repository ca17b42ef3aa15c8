/** Only the alpha key with exactly `direct` works, and Config Connector says nothing about any other spelling. */
import { ANNOTATIONS, type Report, type Resource } from '../../lib/krm';
import { RECONCILER } from '../../lib/kube/keys';
import { DIRECT, type Routed } from './routing';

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

/** Clears the way: the opt-in that follows writes the right annotation wherever it is wanted and safe. */
export function tidy(object: Routed, report: Report): void {
  const { resource, release } = object;
  // The table cannot say that the annotation does nothing on a kind, or in a release, that it does not cover.
  const mayWork = object.canOptIn || (!object.hasDirect && (object.controllers.length === 0 || release.beyondTable));
  for (const key of KEYS) {
    const value = resource.annotation(key);
    if (value === undefined || (mayWork && (!asksForDirect(value) || (key === RECONCILER && value === DIRECT))))
      continue;
    resource.remove([...ANNOTATIONS, key]);
    report.info(`removed ${key}: "${value}", which did nothing here.`, resource);
  }
}

export function warnAboutMistakes({ resource, hasDirect, release }: Routed, report: Report): void {
  for (const key of KEYS) {
    const value = resource.annotation(key);
    if (value === undefined) continue;
    const path = [...ANNOTATIONS, key];
    const remedy = asksForDirect(value) ? 'set tidy to repair it' : 'remove it to opt in, or exclude the object';
    if (key === IGNORED_KEY)
      report.warning(`Config Connector ignores this key, and reads only ${RECONCILER}; ${remedy}.`, resource, path);
    else if (value !== DIRECT)
      report.warning(
        `Config Connector ignores "${value}", and acts only on exactly "direct"; ${remedy}.`,
        resource,
        path,
      );
    else if (!hasDirect) {
      report.warning(
        `no direct controller is known for this kind in ${release.name}, so the annotation would take effect unreviewed on an upgrade; remove it, or name the kind in directKinds.`,
        resource,
        path,
      );
    }
  }
}

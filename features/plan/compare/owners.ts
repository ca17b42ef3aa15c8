/** The risks of a change in who reconciles a field or an object. */
import { once, type Result } from '../../../lib/krm';
import { getIn, isAbsent, startsWith } from '../../../lib/yaml';
import { Router, type Scope } from '../../../lib/kube/config-connector/router';
import { overlaps } from '../../../lib/kube/field-pattern';
import { isCloudGroup } from '../../../lib/kube/kinds';
import { unlessUnreadable } from '../../../lib/repo';
import { Deployments } from '../../../lib/repo/layout/deployments';
import { pairPath } from '../../../lib/kube/pairing';
import type { Reference } from '../../../lib/kube/reference';
import type { Claim } from '../../../lib/kube/retention/claim';
import { handOverCommand, hazardOfLosing } from '../../../lib/kube/retention/handover';
import { outermost } from '../../../lib/kube/retention/path-set';
import { REPLICAS } from '../../../lib/kube/retention/pods';
import { Retention } from '../../../lib/kube/retention/retention';
import type { Update } from './actions';
import { messages } from './messages';
import { type Applied, at, type Version } from './version';

/** Who reconciles what in a version. Most plans ask few versions, so it is worked out on demand. */
interface Reconcilers {
  readonly scope: Scope;
  readonly retention: () => Retention;
  readonly router: Router;
}

const known = new WeakMap<Version, Reconcilers>();

function reconcilersOf(version: Version): Reconcilers {
  const { layout, settings } = version;
  let reconcilers = known.get(version);
  if (!reconcilers) {
    const items = version.items.filter((item) => layout.holdsObjects(item));
    const scope = { items, layout, deployments: new Deployments(layout, items) };
    const retention = once(() => new Retention(settings.retention ?? {}, items));
    reconcilers = { scope, retention, router: new Router(scope, settings.routing) };
    known.set(version, reconcilers);
  }
  return reconcilers;
}

/** The fields of the old object that have another owner, by the evidence in one of its versions. */
function ownedFields(old: Applied, { version, resource }: Applied): readonly Claim[] {
  const { scope, retention } = reconcilersOf(version);
  const [variant] = scope.deployments.arrivalsOf(resource);
  const claims = unlessUnreadable(() => {
    const owners = variant && retention().ownersOf(variant);
    // An applier that replaces whole objects cannot be made to forget a field.
    return owners && !owners.target.template ? owners.claims(old.resource) : [];
  });
  // A malformed path names no field. The render that a plan tries says what is wrong with it.
  return claims ?? [];
}

/** Whether a kustomization gives the object a count wherever it is built. */
function hasCountFromOverlays({ version, resource }: Applied): boolean {
  const setsCount = ({ pattern, effect }: Reference): boolean => effect === 'sets' && overlaps(pattern, REPLICAS);
  const variants = reconcilersOf(version).scope.deployments.appliedOf(resource);
  return variants.length > 0 && variants.every(({ references }) => references.some(setsCount));
}

function removedCount({ before, after }: Update): Result[] {
  const count = Number(before.resource.text(...REPLICAS));
  const isRemoved = count > 1 && isAbsent(after.resource.nodeAt(...REPLICAS)) && !hasCountFromOverlays(after);
  return isRemoved ? [messages.result('count-removed', { ...at(after, REPLICAS), count })] : [];
}

export function strippedFields(update: Update): Result[] {
  const { before, after } = update;
  const { folder, form, settings } = after.version;
  const isGone = ({ path }: Claim): boolean => {
    const now = pairPath(path, before.resource.node, after.resource.node);
    return typeof now !== 'string' && isAbsent(getIn(after.resource.node, now));
  };
  // The owner may arrive in the same change, and the field may be its own evidence.
  const claims = outermost([...ownedFields(before, after), ...ownedFields(before, before)].filter(isGone));
  const command = handOverCommand([after.resource], form === 'stream' ? undefined : folder);
  const resets = claims.flatMap((claim) => {
    const harm = hazardOfLosing(before.resource.nodeAt(...claim.path), claim)?.harm;
    if (harm === undefined || settings.retention?.handedOver) return [];
    return messages.result('owned-field-stripped', { ...at(after, claim.path), owner: claim.owner, harm, command });
  });
  const isCountOwned = claims.some(({ path }) => startsWith(REPLICAS, path));
  return isCountOwned ? resets : [...resets, ...removedCount(update)];
}

/** Also for an object that is as it was, since its namespace's context may have changed. */
export function controllerChange(before: Applied, after: Applied): Result[] {
  if (!isCloudGroup(after.group)) return [];
  const [was, now] = [before, after].map(
    ({ version, resource }) => reconcilersOf(version).router.everywhere(resource)[0]?.route,
  );
  if (!was || !now || was.controller === now.controller) return [];
  const details = { ...at(after), was: was.controller, now: now.controller, reason: now.reason };
  return [messages.result('controller-changes', details)];
}

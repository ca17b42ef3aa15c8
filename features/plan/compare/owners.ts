/** The risks of a change in who reconciles a field or an object. */
import { once, type Result } from '../../../lib/krm';
import { getIn, isAbsent } from '../../../lib/yaml';
import { Router, type Scope } from '../../../lib/kube/config-connector/router';
import { isCloudGroup } from '../../../lib/kube/kinds';
import { unlessUnreadable } from '../../../lib/repo';
import { Deployments } from '../../../lib/repo/layout/deployments';
import { pairPath } from '../../../lib/kube/pairing';
import { type Claim, hazardOf } from '../../../lib/kube/retention/claim';
import { handovers } from '../../../lib/kube/retention/handover';
import { outermost } from '../../../lib/kube/retention/path-set';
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

export function strippedFields({ before, after }: Update): Result[] {
  const isGone = ({ path }: Claim): boolean => {
    const now = pairPath(path, before.resource.node, after.resource.node);
    return typeof now !== 'string' && isAbsent(getIn(after.resource.node, now));
  };
  // The owner may arrive in the same change, and the field may be its own evidence.
  const claims = [...ownedFields(before, after), ...ownedFields(before, before)];
  return outermost(claims.filter((claim) => hazardOf(claim) && isGone(claim))).flatMap((claim) => {
    const context = { ...reconcilersOf(after.version).scope, caller: { showsFromCurrentFolder: true } };
    const details = { ...at(after, claim.path), owner: claim.owner, harm: hazardOf(claim)?.harm ?? '' };
    return handovers(context, after.resource).map((handover) =>
      messages.result('owned-field-stripped', { ...details, handover }),
    );
  });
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

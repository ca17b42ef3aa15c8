/** An edit to a base reaches every build that includes it. This finds the builds that it would break or alter further. */
import type { Matcher, Resource } from '../krm';
import { formatPath, getIn, Mapping, type Path, textOf } from '../yaml';
import { type Difference, differences, isRemoval } from '../kube/differences';
import { overlaps, placesOf } from '../kube/field-pattern';
import type { Variant } from '../kube/deployment';
import type { Reference } from '../kube/reference';

export interface EditedObject {
  readonly resource: Resource;
  readonly before: Mapping;
  readonly after: Mapping;
}

/** Key by key, also inside a map that comes or goes. A patch can tell null or `{}` from nothing, so those count. */
export function changedFields({ before, after }: EditedObject): Difference[] {
  return differences(before, after, {
    countsAsEmpty: (missing, other) => missing === undefined && other instanceof Mapping && other.size > 0,
  });
}

function disturbs(difference: Difference, { pattern, effect, selects }: Reference): boolean {
  if (!overlaps(pattern, difference.path)) return false;
  if (selects) return selects(textOf(difference.before)) !== selects(textOf(difference.after));
  return effect === 'reads' || isRemoval(difference);
}

/** A map that the edit takes away although a JSON patch puts something into it. */
function lostParent({ before, after }: EditedObject, { pattern, needsParent }: Reference): Path | undefined {
  const parents = needsParent ? placesOf(pattern.slice(0, -1), before) : [];
  return parents.find((parent) => getIn(before, parent) && !getIn(after, parent));
}

function objectionIn(variant: Variant, edit: EditedObject, changes: readonly Difference[]): string | undefined {
  for (const reference of variant.references) {
    const path = changes.find((change) => disturbs(change, reference))?.path ?? lostParent(edit, reference);
    if (path) return `${reference.entry.description} depends on ${formatPath(path)}`;
  }
  const { doubt } = variant;
  // Local config never comes out of a build, so no plugin makes it matter there.
  if (doubt === undefined || edit.resource.isLocalConfig) return undefined;
  const removal = changes.find(isRemoval);
  return removal && `${doubt} may depend on ${formatPath(removal.path)}`;
}

/** Why the edit must not be made, if so. `isExcluded` is the function's own test for objects to leave alone. */
export function objectionTo(edit: EditedObject, variants: readonly Variant[], isExcluded: Matcher): string | undefined {
  const isLeftAlone = (object: Resource): boolean => isExcluded(object) || object.isLocalConfig;
  const excluding = variants.find(
    ({ built, isDeleted }) => !isDeleted && isLeftAlone(built) && !isLeftAlone(edit.resource),
  );
  if (excluding) return `it is excluded or skipped as ${excluding.deployment.name} builds it`;

  const atStake = variants.filter(({ references, doubt }) => references.length > 0 || doubt !== undefined);
  const changes = atStake.length > 0 ? changedFields(edit) : [];
  return atStake.map((variant) => objectionIn(variant, edit, changes)).find((cause) => cause !== undefined);
}

/** An edit to a base reaches every build that includes it. This finds the builds that it would break or alter further. */
import type { Matcher, Resource } from '../krm';
import { entriesOf, equal, formatPath, getIn, Mapping, type Node, type Path, Sequence, textOf } from '../yaml';
import { overlaps, placesOf } from '../kube/field-pattern';
import type { Variant } from '../kube/deployment';
import type { Reference } from '../kube/reference';

export interface Edit {
  readonly resource: Resource;
  readonly before: Mapping;
  readonly after: Mapping;
}

interface Difference {
  readonly path: Path;
  readonly before: Node | undefined;
  readonly after: Node | undefined;
}

/** Key by key, also inside a map that comes or goes. A list whose length changes is one difference. */
export function differences(before: Node | undefined, after: Node | undefined, path: Path = []): Difference[] {
  if (equal(before, after)) return [];
  const areMaps = [before, after].every((node) => node === undefined || node instanceof Mapping);
  const keys = areMaps ? new Set([...entriesOf(before), ...entriesOf(after)].map(([key]) => key)) : [];
  const areListsOfOneSize = before instanceof Sequence && after instanceof Sequence && before.size === after.size;
  const steps = areListsOfOneSize ? [...before.items.keys()] : [...keys];
  if (steps.length === 0) return [{ path, before, after }];
  return steps.flatMap((step) => differences(getIn(before, [step]), getIn(after, [step]), [...path, step]));
}

function isRemoval({ before, after }: Difference): boolean {
  return after === undefined || (before instanceof Sequence && after instanceof Sequence && after.size < before.size);
}

function disturbs(difference: Difference, { pattern, effect, selects }: Reference): boolean {
  if (!overlaps(pattern, difference.path)) return false;
  if (selects) return selects(textOf(difference.before)) !== selects(textOf(difference.after));
  return effect === 'reads' || isRemoval(difference);
}

/** A map that the edit takes away although a JSON patch puts something into it. */
function lostParent({ before, after }: Edit, { pattern, needsParent }: Reference): Path | undefined {
  const parents = needsParent ? placesOf(pattern.slice(0, -1), before) : [];
  return parents.find((parent) => getIn(before, parent) && !getIn(after, parent));
}

function objectionIn(variant: Variant, edit: Edit, changes: readonly Difference[]): string | undefined {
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
export function objectionTo(edit: Edit, variants: readonly Variant[], isExcluded: Matcher): string | undefined {
  const isLeftAlone = (object: Resource): boolean => isExcluded(object) || object.isLocalConfig;
  const excluding = variants.find(
    ({ built, isDeleted }) => !isDeleted && isLeftAlone(built) && !isLeftAlone(edit.resource),
  );
  if (excluding) return `it is excluded or skipped as ${excluding.deployment.name} builds it`;

  const atStake = variants.filter(({ references, doubt }) => references.length > 0 || doubt !== undefined);
  const changes = atStake.length > 0 ? differences(edit.before, edit.after) : [];
  return atStake.map((variant) => objectionIn(variant, edit, changes)).find((cause) => cause !== undefined);
}

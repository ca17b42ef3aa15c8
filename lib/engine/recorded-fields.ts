/** Finds and takes back what a step has written into fields that are recorded as a controller's. */
import { once, type Resource } from '../krm';
import { type Difference, isRemoval } from '../kube/differences';
import { PathSet } from '../kube/retention/path-set';
import { targetsAmong } from '../kube/retention/targets';
import { claimsBy, CONTROLLER_OWNED, UserRules } from '../kube/retention/user-rules';
import { getIn, type Path } from '../yaml';
import { changedFields, type EditedObject } from './objections';

export function hasRecord(object: Resource): boolean {
  return object.annotation(CONTROLLER_OWNED) !== undefined;
}

export class RecordedFields {
  private readonly rules = new UserRules({});
  private readonly targets = once(() => targetsAmong(this.items));

  constructor(private readonly items: readonly Resource[]) {}

  /** From the top of the item. */
  private pathsIn(resource: Resource): Path[] {
    const target = this.targets()(resource);
    const claims = this.rules.for(target, resource).flatMap((rule) => claimsBy(rule, target.manifest));
    return claims.map(({ path }) => [...target.root, ...path]);
  }

  /** Removing such a field is no trespass. */
  setBy(edit: EditedObject): Difference[] {
    const paths = this.pathsIn(edit.resource);
    if (paths.length === 0) return [];
    const recorded = new PathSet(paths);
    return changedFields(edit).filter((change) => !isRemoval(change) && recorded.covers(change.path));
  }
}

/** The maps that were made only to hold a field go with it. */
export function takeBack({ resource, before }: EditedObject, changes: readonly Difference[]): void {
  for (const { path, before: value } of changes) {
    if (value) {
      resource.set(path, value);
      continue;
    }
    resource.remove(path);
    const existing = path.findIndex((_, depth) => !getIn(before, path.slice(0, depth + 1)));
    resource.removeIfEmpty(path.slice(0, -1), { inside: path.slice(0, existing) });
  }
}

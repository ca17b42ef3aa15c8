/** The signs, in git, inventories and Kptfiles, that an object has been applied with a field. */
import { memoized, Resource } from '../../lib/krm';
import { patternOf, placesOf } from '../../lib/kube/field-pattern';
import { holdsInventory } from '../../lib/kube/inventory/inventory';
import { listedMembers, listsMembers } from '../../lib/kube/inventory/listing';
import { MAY_BE_RUNNING } from '../../lib/kube/keys';
import { ObjectIndex } from '../../lib/kube/object-id';
import { getIn, type Path } from '../../lib/yaml';
import type { Run } from './messages';

/** Whether git's last commit has the object with the field, in any element of a list. Undefined if git has no say. */
export function wasCommittedWith({ caller }: Run, resource: Resource, field: Path): boolean | undefined {
  const hasField = ({ node }: Resource): boolean => placesOf(patternOf(field), node).some((path) => getIn(node, path));
  return caller.lastCommitted?.(resource)?.some(hasField);
}

export class RunningObjects {
  private readonly givenInventories: readonly Resource[];
  private readonly markedKptfiles: readonly Resource[];

  constructor(private readonly run: Run) {
    this.givenInventories = run.items.filter(holdsInventory);
    this.markedKptfiles = run.items.filter((item) => item.isKptfile && item.annotation(MAY_BE_RUNNING) === 'true');
  }

  /** As it was read, since an earlier step may just have added a new object. Undefined if it names no members. */
  private readonly membersOf = memoized((inventory: Resource) => {
    const stored = new Resource(inventory.original);
    return listsMembers(stored) ? new ObjectIndex(listedMembers(stored), (id) => id) : undefined;
  });

  /** A subpackage's step is not given the root's inventory, and nor is a step that is run on single files. */
  private inventoriesOf(resource: Resource): Resource[] {
    const { layout } = this.run;
    const root = layout.rootPackageOf(resource);
    const given = this.givenInventories.filter((each) => !each.isNew && layout.rootPackageOf(each) === root);
    return given.length > 0 ? given : layout.inventoriesAround(resource);
  }

  private isInMarkedPackage(resource: Resource): boolean {
    const { layout } = this.run;
    return this.markedKptfiles.some((kptfile) => layout.rootPackageOf(kptfile) === layout.rootPackageOf(resource));
  }

  /** Undefined if there is no sign either way. */
  mayHave(resource: Resource, field: Path): boolean | undefined {
    const isCommitted = wasCommittedWith(this.run, resource, field);
    if (isCommitted) return true;
    const { caller } = this.run;
    if (caller.isStream) return undefined;
    const lists = this.inventoriesOf(resource).map(this.membersOf);
    if (lists.some((members) => members && members.matching(resource).length > 0)) return true;
    if (isCommitted === false) return false;
    // kpt's selectors may have kept the inventory and the Kptfile from this step.
    const isFilteredByKpt = caller.isKpt === true && caller.partial !== undefined;
    if (lists.length === 0) return isFilteredByKpt || this.isInMarkedPackage(resource) ? true : undefined;
    // An inventory that names no members covers the whole package.
    return lists.includes(undefined);
  }
}

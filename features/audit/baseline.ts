/** What an audit would have found before a commit or a push, which a hook does not hold against it. */
import { join } from 'node:path';
import { workOut } from '../../lib/engine';
import { memoized } from '../../lib/krm';
import {
  Checkout,
  findPackages,
  type GivenPath,
  isInside,
  KPTFILE,
  readConfigFile,
  type Revision,
  type Tree,
  unlessUnreadable,
} from '../../lib/repo';
import { textIn } from '../../lib/yaml';
import { Audit, type Sharing } from './audit';

function packageName(tree: Tree, root: string): string | undefined {
  const kptfile = unlessUnreadable(() => readConfigFile(tree, join(root, KPTFILE)));
  return textIn(kptfile, 'metadata', 'name');
}

export class Baseline {
  /** Each package's folder before the change, if it was there. */
  private readonly formerRoots = new Map<string, string>();

  constructor(
    private readonly revision: Revision,
    private readonly given: readonly GivenPath[],
    roots: readonly string[],
  ) {
    const { before, after } = revision;
    const existing = given.filter(({ path }) => before.stat(path));
    const unclaimed = new Set(findPackages(before, existing).roots);
    const comparable = roots.filter((root) => this.isComparable(root));
    for (const root of roots) if (unclaimed.delete(root) && comparable.includes(root)) this.formerRoots.set(root, root);

    // A package that has only been moved brings nothing new.
    const formerName = memoized((root: string) => packageName(before, root));
    for (const root of comparable.filter((each) => !this.formerRoots.has(each))) {
      const name = packageName(after, root);
      const former = [...unclaimed].find((each) => formerName(each) === name);
      if (former === undefined) continue;
      unclaimed.delete(former);
      this.formerRoots.set(root, former);
    }
  }

  /** git shows no earlier version of another repository's files, such as those of a submodule that has changed. */
  private isComparable(root: string): boolean {
    const { top, outOfSight } = this.revision;
    return isInside(root, top) && !outOfSight.some((path) => isInside(root, path) || isInside(path, root));
  }

  isTouched(root: string): boolean {
    return this.formerRoots.get(root) !== root || this.revision.changed.some((file) => isInside(file, root));
  }

  /** Those that the same two packages did not share before. Only the packages in question are read again. */
  async newAmong<T extends Sharing>(sharings: readonly T[]): Promise<T[]> {
    const formerOf = ({ roots }: Sharing): string[] => roots.flatMap((root) => this.formerRoots.get(root) ?? []);
    const checkout = new Checkout(this.revision.before, this.given);
    const earlier = new Audit();
    for (const root of new Set(sharings.flatMap(formerOf))) await workOut(earlier.job(checkout, root));

    const signature = (key: string, roots: readonly string[]): string => JSON.stringify([key, roots.toSorted()]);
    const known = new Set(earlier.overlaps.map(({ key, roots }) => signature(key, roots)));
    return sharings.filter((sharing) => !known.has(signature(sharing.key, formerOf(sharing))));
  }
}

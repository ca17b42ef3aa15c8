/** Puts into words what a function has done to a package. Only paths come out of here, never a value. */
import { count, type Resource, some } from '../../lib/krm';
import { equal, Mapping, type Node, Sequence } from '../../lib/yaml';
import { changedPaths } from '../plan/compare/differences';

export interface Edit {
  readonly resource: Resource;
  /** Copies, which later edits leave as they are. */
  readonly before: Resource;
  readonly after: Resource;
}

export interface Effects {
  readonly edits: readonly Edit[];
  readonly added: readonly Resource[];
  readonly dropped: readonly Resource[];
}

/** Enough to describe some objects, without keeping them in memory. */
interface Objects {
  amount: number;
  readonly first: string;
  readonly paths: Set<string>;
}

const PATHS_SHOWN = 3;

const PHRASES = {
  add: (objects: string) => `add ${objects}`,
  delete: (objects: string) => `delete ${objects}`,
  remove: (objects: string, paths: string) => `remove ${paths} from ${objects}`,
  change: (objects: string, paths: string) => `change ${paths} in ${objects}`,
};

type Verb = keyof typeof PHRASES;

/** Whether `part` is what is left of `whole` when fields or list elements are taken out. */
function isPartOf(part: Node, whole: Node | undefined): boolean {
  if (part === whole) return true;
  if (part instanceof Mapping && whole instanceof Mapping)
    return part.entries().every(([key, value]) => isPartOf(value, whole.get(key)));
  if (part instanceof Sequence && whole instanceof Sequence) {
    return part.items.every(
      (item, position) => isPartOf(item, whole.items[position]) || whole.items.some((each) => isPartOf(item, each)),
    );
  }
  return equal(part, whole);
}

/** Sums up the effects of one function, in any number of packages. */
export class EffectSummary {
  private readonly byVerb = new Map<Verb, Objects>();

  /** Returns whether there were any. */
  add({ edits, added, dropped }: Effects): boolean {
    for (const resource of added) this.note('add', resource);
    for (const resource of dropped) this.note('delete', resource);
    const real = edits.map((edit) => ({ ...edit, paths: changedPaths(edit.before, edit.after) }));
    const changes = real.filter(({ paths }) => paths.length > 0);
    for (const { before, after, paths } of changes)
      this.note(isPartOf(after.node, before.node) ? 'remove' : 'change', after, paths);
    return added.length + dropped.length + changes.length > 0;
  }

  private note(verb: Verb, resource: Resource, paths: readonly string[] = []): void {
    const objects = this.byVerb.get(verb) ?? { amount: 0, first: resource.toString(), paths: new Set<string>() };
    objects.amount++;
    for (const path of paths) objects.paths.add(path);
    this.byVerb.set(verb, objects);
  }

  /** As in "add ResourceGroup shop/shop" and "remove spec.replicas from 3 objects". */
  get phrases(): string[] {
    return [...this.byVerb].map(([verb, { amount, first, paths }]) =>
      PHRASES[verb](amount === 1 ? first : count(amount, 'object'), some([...paths], PATHS_SHOWN)),
    );
  }
}

/** Gives each object that differs its one action. */
import { SYNCER_PROTECTIONS } from '../../../lib/appliers';
import { groupBy } from '../../../lib/krm';
import { changesBetween } from '../../../lib/kube/differences';
import { identityOf } from '../../../lib/kube/inventory/inventory';
import { carries, describeProtection, PACKAGE_PROTECTIONS, type Protection } from '../../../lib/kube/inventory/pruning';
import { clusterKey } from '../../../lib/kube/object-id';
import { areKeptApart } from '../../../lib/kube/sync-selectors';
import { clusterScopedTypes, type Counterparts, type Namesakes, namesakesIn, pairNamesakes } from './members';
import { inventoryOf, mayMeet, strandedInventory } from './packages';
import type { Applied, Pair } from './version';

/** The gravest first. */
export const VERBS = ['prune', 'keep', 'move', 'update', 'create'] as const;

interface Creation {
  readonly verb: 'create';
  readonly before?: undefined;
  readonly after: Applied;
}

export interface Update {
  readonly verb: 'update' | 'move';
  readonly before: Applied;
  readonly after: Applied;
  readonly paths: readonly string[];
}

interface Removal {
  readonly verb: 'prune' | 'keep';
  readonly before: Applied;
  readonly after?: undefined;
  /** Why it is kept. */
  readonly reason?: string | undefined;
}

export type Action = Creation | Update | Removal;

/** What the change does to one deployment. A move is among the actions of both of its packages. */
export interface Comparison {
  readonly pair: Pair;
  readonly actions: readonly Action[];
  /** Every object, changed or not. */
  readonly counterparts: readonly Counterparts[];
  readonly namesakes: readonly Namesakes[];
}

export function isChange(action: Action): action is Update {
  return action.verb === 'update' || action.verb === 'move';
}

/** The object as it ends up, or as it last was. */
export function subjectOf(action: Action): Applied {
  return action.after ?? action.before;
}

/** The annotation that keeps the object from being pruned. */
export function protectionOf({ resource, version }: Applied): Protection | undefined {
  const heeded = version.isPackage ? PACKAGE_PROTECTIONS : [...PACKAGE_PROTECTIONS, ...SYNCER_PROTECTIONS];
  return heeded.find((protection) => carries(resource, protection));
}

/** Returns what says why an object that leaves this deployment is not pruned, if it is not. */
function reasonsToKeep(pair: Pair): (object: Applied) => string | undefined {
  if (!pair.after) return () => 'its package is deleted, so nothing prunes it';
  if (strandedInventory(pair)) return () => 'the inventory that lists it is given up, so nothing prunes it';
  const inventory = inventoryOf(pair.after);
  const home = inventory && identityOf(inventory).namespace;
  return (object) => {
    const protection = protectionOf(object);
    if (protection) return `it carries ${describeProtection(protection)}`;
    return object.resource.is('', 'Namespace') && object.name === home ? 'it holds the inventory' : undefined;
  };
}

function change(verb: Update['verb'], before: Applied, after: Applied): Update {
  // Only paths go into a plan, never a value.
  const paths = changesBetween(before.resource, after.resource).map(({ keyedPath }) => keyedPath);
  return { verb, before, after, paths };
}

/** The objects that leave one package and enter another, under both of their versions. */
function findMoves(all: readonly Counterparts[]): Map<Applied, Update> {
  const moves = new Map<Applied, Update>();
  const entering = all.flatMap(({ before, after }) => (before ? [] : after));
  const enteringByKey = groupBy(entering, clusterKey);
  for (const { before, after } of all) {
    if (!before || after) continue;
    const isSameObject = (other: Applied): boolean =>
      !moves.has(other) && mayMeet(before.version, other.version) && !areKeptApart(before.resource, other.resource);
    const arrived = enteringByKey.get(clusterKey(before))?.find(isSameObject);
    if (!arrived) continue;
    const move = change('move', before, arrived);
    moves.set(before, move).set(arrived, move);
  }
  return moves;
}

export function compare(pairs: readonly Pair[]): Comparison[] {
  const clusterScoped = clusterScopedTypes(pairs);
  const matched = pairs.map((pair) => {
    const namesakes = namesakesIn(pair, clusterScoped);
    return { pair, namesakes, counterparts: namesakes.flatMap(pairNamesakes) };
  });
  const moves = findMoves(pairs.length > 1 ? matched.flatMap(({ counterparts }) => counterparts) : []);
  return matched.map(({ pair, namesakes, counterparts }) => {
    const reasonToKeep = reasonsToKeep(pair);
    const actions = counterparts.flatMap(({ before, after }): Action | [] => {
      if (!before) return moves.get(after) ?? { verb: 'create', after };
      if (after) {
        const update = change('update', before, after);
        return update.paths.length > 0 ? update : [];
      }
      const reason = reasonToKeep(before);
      return moves.get(before) ?? { verb: reason === undefined ? 'prune' : 'keep', before, reason };
    });
    return { pair, namesakes, counterparts, actions };
  });
}

/** Gives each object that differs its one action. */
import type { Keeping } from '../../../lib/appliers';
import { groupBy } from '../../../lib/krm';
import { changesBetween, type Difference } from '../../../lib/kube/differences';
import { clusterKey } from '../../../lib/kube/object-id';
import { areKeptApart } from '../../../lib/kube/sync-selectors';
import { Definitions } from './definitions';
import { withHashesPaired } from './hashed-names';
import { refusalsOf } from './immutable/refusals';
import { type Keeper, keeperOf } from './keeping';
import { type Counterparts, type Namesakes, namesakesIn, pairNamesakes } from './members';
import { mayMeet } from './packages';
import { type Applied, describeUnit, type Pair } from './version';

/** The gravest first. */
export const VERBS = ['prune', 'recreate', 'keep', 'move', 'update', 'create'] as const;

interface Creation {
  readonly verb: 'create';
  readonly before?: undefined;
  readonly after: Applied;
}

export interface Update {
  readonly verb: 'update' | 'move' | 'recreate';
  readonly before: Applied;
  readonly after: Applied;
  readonly changes: readonly Difference[];
  /** Why it is made anew, or why the applier leaves an update out. */
  readonly reason?: string | undefined;
  readonly isBetweenUnits: boolean;
  /** For a move: why its old unit does not delete it. */
  readonly keeping?: Keeping | undefined;
}

interface Removal {
  readonly verb: 'prune' | 'keep';
  readonly before: Applied;
  readonly after?: undefined;
  readonly keeping: Keeping | undefined;
}

export type Action = Creation | Update | Removal;

/** What the change does to one unit. A move is among the actions of both of its units. */
export interface Comparison {
  readonly pair: Pair;
  readonly actions: readonly Action[];
  /** Every object, changed or not. */
  readonly counterparts: readonly Counterparts[];
  readonly namesakes: readonly Namesakes[];
}

interface Matched extends Omit<Comparison, 'actions'> {
  readonly keeps: Keeper;
}

export function isChange(action: Action): action is Update {
  return action.before !== undefined && action.after !== undefined;
}

/** The object as it ends up, or as it last was. */
export function subjectOf(action: Action): Applied {
  return action.after ?? action.before;
}

export function objectsThat(verb: Action['verb'], { actions }: Comparison): Applied[] {
  return actions.filter((action) => action.verb === verb).map(subjectOf);
}

/** Why an object is kept, made anew or not updated. */
export function reasonFor(action: Action): string | undefined {
  if (isChange(action)) return action.reason;
  return action.verb === 'keep' ? action.keeping?.reason : undefined;
}

/** What the applier does with an object that is in both versions, whether or not it differs. */
function written(before: Applied, after: Applied, verb: 'update' | 'move'): Update {
  const update = {
    verb,
    before,
    after,
    changes: changesBetween(before.resource, after.resource, after.crds),
    isBetweenUnits: verb === 'move',
  };
  const { way, reason } = after.version.rules.handlingOf(before.resource, after.resource) ?? {};
  if (way === undefined || before.name !== after.name) return update;
  if (way === 'never-updates') return { ...update, reason };
  const isRefused = (): boolean => refusalsOf(update).some(({ doubt }) => doubt === undefined);
  return way === 'recreates' || isRefused() ? { ...update, verb: 'recreate', reason } : update;
}

function moved(before: Applied, after: Applied, { pair, keeps }: Matched): Update {
  const keeping = keeps(before.resource);
  const move = written(before, after, 'move');
  if (pair.after || keeping) return { ...move, keeping };
  return { ...move, verb: 'recreate', reason: `${describeUnit(before.version)} is deleted, and takes it along` };
}

/** The objects that leave one unit and enter another, under both of their versions. */
function findMoves(all: readonly Matched[]): Map<Applied, Update> {
  const moves = new Map<Applied, Update>();
  const entering = all.flatMap(({ counterparts }) =>
    counterparts.flatMap(({ before, after }) => (before ? [] : after)),
  );
  const enteringByKey = groupBy(entering, clusterKey);
  for (const source of all) {
    for (const { before, after } of source.counterparts) {
      if (!before || after) continue;
      const isSameObject = (other: Applied): boolean =>
        !moves.has(other) && mayMeet(before.version, other.version) && !areKeptApart(before.resource, other.resource);
      const arrived = enteringByKey.get(clusterKey(before))?.find(isSameObject);
      if (!arrived) continue;
      const move = moved(before, arrived, source);
      moves.set(before, move).set(arrived, move);
    }
  }
  return moves;
}

function actionsIn({ pair, counterparts, keeps }: Matched, moves: ReadonlyMap<Applied, Update>): Action[] {
  const all = counterparts.map(({ before, after }): Action => {
    if (!before) return moves.get(after) ?? { verb: 'create', after };
    if (after) return written(before, after, 'update');
    const keeping = keeps(before.resource);
    return moves.get(before) ?? { verb: keeping ? 'keep' : 'prune', before, keeping };
  });
  const isIdle = (action: Action): boolean => isChange(action) && action.changes.length === 0 && !action.isBetweenUnits;
  // What is made anew at every sync goes along with any change to its unit.
  const syncs = pair.after?.rules.applier !== undefined && all.some((each) => !isIdle(each) && each.verb !== 'keep');
  return all.filter((action) => !isIdle(action) || (syncs && action.verb === 'recreate'));
}

export function compare(pairs: readonly Pair[]): Comparison[] {
  const definitions = new Definitions(pairs);
  const clusterScoped = definitions.clusterScopedTypes();
  const matched = pairs.map((pair): Matched => {
    const namesakes = namesakesIn(pair, clusterScoped, definitions);
    const keeps = keeperOf(pair);
    return { pair, namesakes, counterparts: withHashesPaired(namesakes.flatMap(pairNamesakes), keeps), keeps };
  });
  const moves = findMoves(pairs.length > 1 ? matched : []);
  return matched.map((each) => ({ ...each, actions: actionsIn(each, moves) }));
}

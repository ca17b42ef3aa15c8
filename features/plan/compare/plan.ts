/** What applying a change would create, prune and break. */
import { bySeverity, byText, type Resource, type Result } from '../../../lib/krm';
import { idKey } from '../../../lib/kube/object-id';
import { type Action, compare, type Comparison, isChange, subjectOf, VERBS } from './actions';
import { externalDependencies } from './dependencies';
import { changedDuplicates, mergedObjects } from './duplicates';
import { immutableChanges } from './immutable/findings';
import { messages } from './messages';
import { controllerChange, strippedFields } from './owners';
import { deletedPackage, strandedInventory } from './packages';
import { likelyRenames, lostData } from './losses';
import { keptInVain, lateProtections, moveOrder, removedWhileUsed } from './removals';
import { describeUnit, isPackage, type Pair, type Version } from './version';

interface PlanOptions {
  /** Changed units that the user has not asked about. They only show where objects move to and from. */
  readonly others?: readonly Pair[];
  /** Versions of objects that came after the base and are never applied. It is called only if something is removed. */
  readonly drafts?: () => readonly Resource[];
}

/** The actions of one unit, the gravest first. */
export interface Section extends Pair {
  readonly actions: readonly Action[];
}

interface Plan {
  readonly sections: readonly Section[];
  /** The gravest first. */
  readonly risks: readonly Result[];
}

/** A plan, as far as one could be made. */
export interface PlanOutcome extends Plan {
  /** What came up in reading. An error among them means that something could not be planned. */
  readonly problems: readonly Result[];
}

export function noPlan(problems: readonly Result[]): PlanOutcome {
  return { sections: [], risks: [], problems };
}

function risksOfUnit(comparison: Comparison, drafts: () => readonly Resource[]): Result[] {
  const { pair, actions, counterparts, namesakes } = comparison;
  const leftBehind = actions.filter(({ verb }) => verb === 'keep').length;
  if (pair.before && isPackage(pair.before) && !pair.after)
    return leftBehind > 0 ? [deletedPackage(pair.before, leftBehind)] : [];
  const { after } = pair;
  const waits = after?.delay !== undefined && actions.length > 0;
  return [
    waits ? messages.result('change-waits', { unit: describeUnit(after), reason: after.delay }) : [],
    strandedInventory(pair) ?? [],
    removedWhileUsed(comparison),
    externalDependencies(comparison),
    lostData(comparison),
    likelyRenames(comparison),
    lateProtections(comparison, drafts),
    keptInVain(comparison),
    mergedObjects(comparison),
    namesakes.flatMap(changedDuplicates),
    counterparts.flatMap(({ before, after }) => (before && after ? controllerChange(before, after) : [])),
  ].flat();
}

function risksOfAction(action: Action, deleted: ReadonlySet<Version | undefined>): Result[] {
  if (!isChange(action)) return [];
  const { verb, before, after } = action;
  const ofFields = [...immutableChanges(action), ...strippedFields(action)];
  if (verb !== 'move') return ofFields;
  const isSourceDeleted = deleted.has(before.version);
  return [...ofFields, ...moveOrder(action, { isSourceDeleted }), ...controllerChange(before, after)];
}

function inOrder(actions: readonly Action[]): Action[] {
  const keyed = actions.map((action) => ({ action, key: `${VERBS.indexOf(action.verb)}${idKey(subjectOf(action))}` }));
  return keyed.sort((a, b) => byText(a.key, b.key)).map(({ action }) => action);
}

export function makePlan(pairs: readonly Pair[], { others = [], drafts = () => [] }: PlanOptions = {}): Plan {
  const all = [...pairs, ...others];
  const wanted = compare(all).slice(0, pairs.length);
  const destinations = new Set(wanted.map(({ pair }) => pair.after));
  const deleted = new Set(all.filter(({ after }) => !after).map(({ before }) => before));

  const sections = wanted.map(({ pair, actions }) => {
    // A move is listed once: where it arrives, if that unit is in the plan.
    const isListedElsewhere = ({ after }: Action): boolean =>
      after !== undefined && after.version !== pair.after && destinations.has(after.version);
    return { ...pair, actions: inOrder(actions.filter((action) => !isListedElsewhere(action))) };
  });
  const risks = [
    ...wanted.flatMap((comparison) => risksOfUnit(comparison, drafts)),
    ...sections.flatMap(({ actions }) => actions.flatMap((action) => risksOfAction(action, deleted))),
  ];
  const nameOf = ({ before, after }: Pair): string => (after ?? before)?.name ?? '';
  return { sections: sections.sort((a, b) => byText(nameOf(a), nameOf(b))), risks: risks.sort(bySeverity) };
}

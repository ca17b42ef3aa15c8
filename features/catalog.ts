/** The functions that `truce` has built in, their order, and how a name finds one. */
import { closest, distance } from 'fastest-levenshtein';
import disableStatus from '../functions/disable-status';
import generateInventory from '../functions/generate-inventory';
import optInReconciler from '../functions/opt-in-reconciler';
import propagateObjects from '../functions/propagate-objects';
import { isOurs as isPropagated } from '../functions/propagate-objects/hnc';
import retainLiveFields from '../functions/retain-live-fields';
import setManagedBy from '../functions/set-managed-by';
import stripRetainedFields from '../functions/strip-retained-fields';
import { type Resource, splitList } from '../lib/krm';
import type { KubeFunction } from '../lib/engine/function';
import { holdsInventory } from '../lib/kube/inventory/inventory';
import { messages } from '../lib/engine/pipeline/messages';

/** The order of a pipeline in which a second render changes nothing. Functions of one stage may come in any order. */
const STAGES: readonly (readonly KubeFunction[])[] = [
  [stripRetainedFields, retainLiveFields],
  [propagateObjects],
  [optInReconciler],
  [generateInventory],
  [setManagedBy],
  [disableStatus],
];

export const FUNCTIONS = STAGES.flat();
export const FUNCTION_NAMES = FUNCTIONS.map(({ settings }) => settings.name);

/** The functions that need no preparation, and so suit any package. */
export const USUAL_STEPS = [stripRetainedFields, optInReconciler, generateInventory, setManagedBy, disableStatus];

/** Somebody else's function, given as undefined, comes before all of ours. */
export function stageOf(fn: KubeFunction | undefined): number {
  return STAGES.findIndex((stage) => fn !== undefined && stage.includes(fn));
}

/**
 * Whether a function looks after the object, and not the user. A propagated copy has a label that says so. An inventory
 * has none, so there it depends on the functions that run in its package.
 */
export function isMaintained(item: Resource, functionsOfPackage: () => readonly KubeFunction[]): boolean {
  return holdsInventory(item) ? functionsOfPackage().includes(generateInventory) : isPropagated(item);
}

/** Enough for two swapped letters. More would take `generate-secrets` for one of ours. */
const MOST_TYPOS = 2;
/** A shorter word fits too much, and one other letter makes another word of it: `get` is no form of `set`. */
const SHORTEST_TELLING_WORD = 5;
const SHORTEST_ABBREVIATION = 3;

/** As `inventories` and `inv` are of `inventory`: a third of its letters differ at most, or it is cut short. */
function isFormOf(word: string, known: string): boolean {
  if (word.length >= SHORTEST_ABBREVIATION && known.startsWith(word)) return true;
  return known.length >= SHORTEST_TELLING_WORD && distance(word, known) <= known.length / 3;
}

function isNear(typed: string, name: string): boolean {
  if (distance(typed, name) <= MOST_TYPOS) return true;
  const words = typed.split(/[-_]/);
  const known = name.split('-');
  // One word alone, such as `by` or `set`, says too little, unless it is a long one.
  if (words.length === 1) return typed.length >= SHORTEST_TELLING_WORD && known.includes(typed);
  return words.every((word) => known.some((each) => word === each || isFormOf(word, each)));
}

/** The function whose name this is, or nearly is: misspelt, with words left out, or with other forms of them. */
export function nameMeantBy(name: string): string | undefined {
  const typed = name.replace(/^truce-/, '').toLowerCase();
  const near = FUNCTION_NAMES.filter((known) => isNear(typed, known));
  return near.length > 0 ? closest(typed, near) : undefined;
}

export function findFunction(name: string): KubeFunction {
  const fn = FUNCTIONS[FUNCTION_NAMES.indexOf(name.replace(/^truce-/, ''))];
  if (fn) return fn;
  const meant = nameMeantBy(name);
  throw messages.failure('unknown-function', { name, suggestion: meant ? ` Did you mean "${meant}"?` : '' });
}

/** The functions of a comma-separated list, once each, in the order of a pipeline. */
export function functionsNamed(names: string): KubeFunction[] {
  const named = splitList(names).map(findFunction);
  return FUNCTIONS.filter((fn) => named.includes(fn));
}

import { distance } from 'fastest-levenshtein';
import disableStatus from '../../functions/disable-status';
import generateInventory from '../../functions/generate-inventory';
import optInReconciler from '../../functions/opt-in-reconciler';
import propagateObjects from '../../functions/propagate-objects';
import retainLiveFields from '../../functions/retain-live-fields';
import setManagedBy from '../../functions/set-managed-by';
import stripRetainedFields from '../../functions/strip-retained-fields';
import { suggestion } from '../../lib/krm';
import type { KubeFunction } from '../../lib/kube/function';
import { messages } from './messages';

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

/** The functions that need no preparation, and so suit any package. */
export const USUAL_STEPS = [stripRetainedFields, optInReconciler, generateInventory, setManagedBy, disableStatus];

/** Somebody else's function, given as undefined, comes before all of ours. */
export function stageOf(fn: KubeFunction | undefined): number {
  return STAGES.findIndex((stage) => fn !== undefined && stage.includes(fn));
}

const NAMES = FUNCTIONS.map(({ settings }) => settings.name);
/** Enough for two swapped letters. More would take `generate-secrets` for one of ours. */
const MOST_TYPOS = 2;

/** Whether it is a function's name, a misspelling of one, or one with words left out. */
export function resemblesFunction(name: string): boolean {
  const typed = name.replace(/^truce-/, '').toLowerCase();
  const isPartOf = (known: string): boolean => typed.split('-').every((word) => known.split('-').includes(word));
  return NAMES.some((known) => distance(typed, known) <= MOST_TYPOS || isPartOf(known));
}

export function findFunction(name: string): KubeFunction {
  const bare = name.replace(/^truce-/, '');
  const fn = FUNCTIONS[NAMES.indexOf(bare)];
  if (!fn) throw messages.failure('unknown-function', { name, suggestion: suggestion(bare, NAMES) });
  return fn;
}

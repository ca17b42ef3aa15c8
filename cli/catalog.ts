import disableStatus from '../functions/disable-status';
import generateInventory from '../functions/generate-inventory';
import optInReconciler from '../functions/opt-in-reconciler';
import propagateObjects from '../functions/propagate-objects';
import retainLiveFields from '../functions/retain-live-fields';
import setManagedBy from '../functions/set-managed-by';
import stripRetainedFields from '../functions/strip-retained-fields';
import { type KrmFunction, suggestion } from '../lib/krm';
import { Problem } from './finding';

/** The order of a pipeline in which a second render changes nothing. Functions of one stage may come in any order. */
const STAGES: readonly (readonly KrmFunction[])[] = [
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

export function stageOf(fn: KrmFunction): number {
  return STAGES.findIndex((stage) => stage.includes(fn));
}

export function findFunction(name: string): KrmFunction {
  const names = FUNCTIONS.map(({ settings }) => settings.name);
  const bare = name.replace(/^truce-/, '');
  const fn = FUNCTIONS[names.indexOf(bare)];
  if (!fn) throw new Problem(`there is no function "${name}".${suggestion(bare, names)} "truce list" shows them all.`);
  return fn;
}

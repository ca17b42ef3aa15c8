import applySetters, { STAND_INS } from '../functions/apply-setters';
import disableStatus from '../functions/disable-status';
import generateInventory from '../functions/generate-inventory';
import optInReconciler from '../functions/opt-in-reconciler';
import propagateObjects from '../functions/propagate-objects';
import retainLiveFields from '../functions/retain-live-fields';
import setManagedBy from '../functions/set-managed-by';
import stripRetainedFields from '../functions/strip-retained-fields';
import { Catalog } from '../lib/engine';

/** The functions that `truce` has built in. */
export const CATALOG = new Catalog(
  [
    applySetters,
    stripRetainedFields,
    retainLiveFields,
    propagateObjects,
    optInReconciler,
    generateInventory,
    setManagedBy,
    disableStatus,
  ],
  STAND_INS,
);

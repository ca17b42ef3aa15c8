/** Labels and annotations that more than one function has to know. */

export const MANAGED_BY = 'app.kubernetes.io/managed-by';
export const INVENTORY_ID = 'cli-utils.sigs.k8s.io/inventory-id';
export const OWNING_INVENTORY = 'config.k8s.io/owning-inventory';
export const RECONCILER = 'alpha.cnrm.cloud.google.com/reconciler';
export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
export const RETAINED = 'krm-truce/retained';
export const CLUSTER = 'krm-truce/cluster';
/** On a Kptfile: its objects were there before any inventory. `truce init` learns that from git, which kpt cannot ask. */
export const MAY_BE_RUNNING = 'krm-truce/may-be-running';
/** Records the package that an inventory was made for, so that a copy of the package is noticed. */
export const PACKAGE = 'krm-truce/package';
/** What marks an object that propagate-objects has made. A running HNC refuses its own label on what it did not make. */
export const INHERITED_FROM = 'krm-truce/inherited-from';

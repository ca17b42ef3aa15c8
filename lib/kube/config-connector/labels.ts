/**
 * Google refuses a label key with a dot or a slash. The older controllers drop such keys, but some direct ones pass
 * `metadata.labels` on as they are, and the object's next reconcile fails. Read from the source of v1.155.1.
 */
import { LABELS, type Resource, some } from '../../krm';
import { entriesOf } from '../../yaml';
import { INHERITED_FROM, RECONCILER } from '../keys';
import { CONFIG_CONNECTOR } from '../kinds';
import { isCloudResource } from './installation';
import { Router, type Scope } from './router';
import { DIRECT, type RoutedObject, shortType } from './routing';
import { NEWEST } from './table';

const UNFILTERED_TYPES = new Set([
  // These can be opted in. The two Compute kinds send their labels only on an update.
  'AlloyDBCluster.alloydb',
  'BigQueryDataset.bigquery',
  'ComputeImage.compute',
  'ComputeInstance.compute',
  'DataprocCluster.dataproc',
  // These are always direct.
  'ConfigDeliveryFleetPackage.configdelivery',
  'DataprocBatch.dataproc',
  'DataprocSession.dataproc',
  'DataprocSessionTemplate.dataproc',
  'NetworkSecurityAuthzPolicy.networksecurity',
  'NetworkServicesServiceBinding.networkservices',
  'WorkflowsExecution.workflowexecutions',
]);

/** Whether the kind's direct controller passes every label on. Any object may be asked about, at little cost. */
export function directSendsAllLabels(resource: Resource): boolean {
  return isCloudResource(resource) && UNFILTERED_TYPES.has(shortType(resource));
}

/** The same for a `Kind.group`, as a context's overrides name it. */
export function typeSendsAllLabels(type: string): boolean {
  return type.endsWith(CONFIG_CONNECTOR) && UNFILTERED_TYPES.has(type.slice(0, -CONFIG_CONNECTOR.length));
}

/**
 * For a step that is about to label objects that pass `directSendsAllLabels`. opt-in-reconciler may have been told of a
 * later release than the context names, so this assumes the newest, where every request for the direct controller of
 * these kinds takes effect. A context counts even if the step was not given it.
 */
export function routerForLabelling(scope: Scope): Router {
  return new Router(scope, { version: NEWEST, looksAround: true });
}

/** The object's label keys that would fail it under the direct controller, whichever controller it has now. */
export function refusedKeysOf(resource: Resource): string[] {
  const labels = directSendsAllLabels(resource) ? entriesOf(resource.nodeAt(...LABELS)) : [];
  return labels.map(([key]) => key).filter((key) => /[./]/.test(key));
}

/** What puts the object on the direct controller, if taking that away would put it back on another. */
function switchesOf({ resource, isDirectAnyway, unannotatedRoute }: RoutedObject): string[] {
  if (isDirectAnyway) return [];
  return [
    ...(resource.annotation(RECONCILER) === DIRECT ? [`the annotation ${RECONCILER}`] : []),
    ...(unannotatedRoute.controller === DIRECT ? ['the override in its ConfigConnectorContext'] : []),
  ];
}

function cureFor(failing: RoutedObject): string {
  const switches = switchesOf(failing).join(' and ');
  const isCopy = failing.resource.label(INHERITED_FROM) !== undefined;
  if (!isCopy) {
    const keys = some(refusedKeysOf(failing.resource));
    return switches === '' ? `Take off ${keys}` : `Take off ${keys}, or else ${switches}`;
  }
  return switches === ''
    ? 'A propagated copy needs its label, so exclude its source from propagate-objects, and write the object here by hand'
    : `A propagated copy needs its label, so take off ${switches}`;
}

/** The cure for an object that is direct and gets such a key from its syncer, where no edit can take it off. */
export function cureForAddedLabel(failing: RoutedObject, syncer: string, key: string): string {
  const switches = switchesOf(failing).join(' and ');
  return `${syncer} adds ${key}, so ${switches === '' ? 'apply this object in another way' : `take off ${switches}`}`;
}

/** The details of the warning `labels-refused`, for the first deployment in which the object is direct and has such a key. */
export function refusalAmong(everywhere: readonly RoutedObject[]): { cure: string } | undefined {
  const failing = everywhere.find(({ resource, isDirect }) => isDirect && refusedKeysOf(resource).length > 0);
  return failing && { cure: cureFor(failing) };
}

/**
 * Google refuses a label key with a dot or a slash. The older controllers drop such keys, but some direct ones pass
 * `metadata.labels` on as they are, and the object's next reconcile fails. Read from the source of v1.155.1.
 */
import { LABELS, type Resource, some } from '../../krm';
import { entriesOf } from '../../yaml';
import { RECONCILER } from '../keys';
import { isCloudResource } from './installation';
import { DIRECT, type Routed, shortType } from './routing';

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

/** The object's label keys that would fail it under the direct controller, whichever controller it has now. */
export function refusedKeysOf(resource: Resource): string[] {
  const labels = directSendsAllLabels(resource) ? entriesOf(resource.get(...LABELS)) : [];
  return labels.map(([key]) => key).filter((key) => /[./]/.test(key));
}

/** What puts the object on the direct controller, if taking that away would put it back on another. */
function switchesOf({ resource, isDirectAnyway, unannotatedRoute }: Routed): string[] {
  if (isDirectAnyway) return [];
  return [
    ...(resource.annotation(RECONCILER) === DIRECT ? [`the annotation ${RECONCILER}`] : []),
    ...(unannotatedRoute.controller === DIRECT ? ['the override in its ConfigConnectorContext'] : []),
  ];
}

export interface Refusal {
  readonly labels: string;
  /** The rest of a sentence, with the other way out if there is one. */
  readonly orElse: string;
}

/** The details of the warning `labels-refused`, for the first deployment in which the object has both. */
export function refusalAmong(everywhere: readonly Routed[]): Refusal | undefined {
  const failing = everywhere.find(
    ({ resource, route }) => route.controller === DIRECT && refusedKeysOf(resource).length > 0,
  );
  if (!failing) return undefined;
  const switches = switchesOf(failing).join(' and ');
  return { labels: some(refusedKeysOf(failing.resource)), orElse: switches && `, or else ${switches}` };
}

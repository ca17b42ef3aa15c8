/** Fields of built-in kinds without which the API server refuses an object. The list is of likely ones, and not complete. */
import type { Resource } from '../../krm';
import type { Path } from '../../yaml';
import { EACH, type FieldPattern, overlaps } from '../field-pattern';
import { CONTAINER_LISTS, PODS, typeKeyOf } from './pods';
import { WEBHOOK_CONFIGURATIONS } from './rules/webhooks';

/** The field and the maps around it, which take it along when they go. */
function withParents(...field: string[]): FieldPattern[] {
  return field.map((_, depth) => field.slice(0, depth + 1));
}

/** The list itself may be optional, but an element needs these keys. */
function inEach(list: FieldPattern, ...keys: string[]): FieldPattern[] {
  return keys.map((key) => [...list, EACH, key]);
}

function ofPod(type: string): FieldPattern[] {
  const spec = [...(PODS[type] ?? []), 'spec'];
  return [
    ...withParents(...spec, 'containers'),
    ...CONTAINER_LISTS.flatMap((list) => inEach([...spec, list], 'name', 'image')),
    ...inEach([...spec, 'containers', EACH, 'ports'], 'containerPort'),
  ];
}

function workload(type: string, ...more: FieldPattern[]): [string, FieldPattern[]] {
  return [type, [...ofPod(type), ...more]];
}

/** The selector has to be there, and to match the template's labels. */
const SELECTED = [
  ['spec', 'selector'],
  ['spec', 'template', 'metadata'],
  ['spec', 'template', 'metadata', 'labels'],
];

export const REQUIRED_FIELDS: ReadonlyMap<string, readonly FieldPattern[]> = new Map([
  ...['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'].map((kind) => workload(`${kind}.apps`, ...SELECTED)),
  workload('ReplicationController.core'),
  workload('Job.batch'),
  workload('CronJob.batch', ['spec', 'schedule']),
  workload('Pod.core'),
  ...WEBHOOK_CONFIGURATIONS.map((type): [string, FieldPattern[]] => [
    type,
    inEach(['webhooks'], 'name', 'clientConfig', 'sideEffects', 'admissionReviewVersions'),
  ]),
  ['Service.core', inEach(['spec', 'ports'], 'port')],
  ['PersistentVolumeClaim.core', [...withParents('spec', 'resources', 'requests', 'storage'), ['spec', 'accessModes']]],
  ['HorizontalPodAutoscaler.autoscaling', [...withParents('spec', 'maxReplicas'), ['spec', 'scaleTargetRef']]],
  ['RoleBinding.rbac.authorization.k8s.io', [['roleRef']]],
  ['ClusterRoleBinding.rbac.authorization.k8s.io', [['roleRef']]],
]);

export function isRequired(manifest: Resource, path: Path): boolean {
  const patterns = REQUIRED_FIELDS.get(typeKeyOf(manifest)) ?? [];
  return patterns.some((pattern) => pattern.length === path.length && overlaps(pattern, path));
}

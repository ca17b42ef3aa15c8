/** The fields that KubeFed takes over from the live object without being given an override, whenever it writes. */
import { ANNOTATIONS, type Resource } from '../../../krm';
import { isTrue, type Path, startsWith, textIn } from '../../../yaml';
import { REPLICAS } from '../pods';

export const RETAIN_REPLICAS: Path = ['spec', 'retainReplicas'];

const ALWAYS_KEPT: readonly Path[] = [ANNOTATIONS, ['metadata', 'finalizers']];
const SERVICE_FIELDS: readonly unknown[] = ['clusterIP', 'clusterIPs', 'healthCheckNodePort'];

/** KubeFed fills in no defaults, so a template's port without `protocol` matches no live one. */
const PORT_IDENTITY = ['name', 'protocol', 'port'];

function keptOfService([top, field, position = 0, key]: Path, template: Resource, live: Resource): boolean {
  if (top !== 'spec') return false;
  if (field !== 'ports' || key !== 'nodePort') return SERVICE_FIELDS.includes(field);
  const declared = template.nodeAt('spec', 'ports', position);
  return live
    .list('spec', 'ports')
    .some((port) => PORT_IDENTITY.every((each) => textIn(port, each) === textIn(declared, each)));
}

/** `path` is the field's place in the template. Like KubeFed, this goes by the kind and not by the group. */
export function isKeptByKubefed(path: Path, wrapper: Resource, template: Resource, live: Resource): boolean {
  if (ALWAYS_KEPT.some((kept) => startsWith(path, kept))) return true;
  if (startsWith(path, REPLICAS)) return isTrue(wrapper.nodeAt(...RETAIN_REPLICAS));
  if (template.kind === 'Service') return keptOfService(path, template, live);
  return template.kind === 'ServiceAccount' && path[0] === 'secrets' && template.list('secrets').length === 0;
}

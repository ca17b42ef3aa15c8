/** The fields of certain kinds that KubeFed takes over from the live object unasked, whenever it writes. */
import type { Resource } from '../../krm';
import { type Path, textIn } from '../../yaml';

const SERVICE_FIELDS: readonly unknown[] = ['clusterIP', 'clusterIPs', 'healthCheckNodePort'];

/** KubeFed fills in no defaults, so a template's port without `protocol` matches no live one. */
const PORT_IDENTITY = ['name', 'protocol', 'port'];

function keptOfService([top, field, position = 0, key]: Path, template: Resource, live: Resource): boolean {
  if (top !== 'spec') return false;
  if (field !== 'ports' || key !== 'nodePort') return SERVICE_FIELDS.includes(field);
  const declared = template.get('spec', 'ports', position);
  return live
    .list('spec', 'ports')
    .some((port) => PORT_IDENTITY.every((each) => textIn(port, each) === textIn(declared, each)));
}

/** `path` is the field's place in the template. Like KubeFed, this goes by the kind and not by the group. */
export function isKeptForKind(path: Path, template: Resource, live: Resource): boolean {
  if (template.kind === 'Service') return keptOfService(path, template, live);
  return template.kind === 'ServiceAccount' && path[0] === 'secrets' && template.list('secrets').length === 0;
}

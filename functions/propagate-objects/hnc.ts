/** Names that HNC defines, and the one that stands in for its own mark on copies. */
import type { Resource } from '../../lib/krm';
import { INHERITED_FROM } from '../../lib/kube/keys';

export const HNC = 'hnc.x-k8s.io';
export const SUBNAMESPACE_OF = `${HNC}/subnamespace-of`;
export const DEPTH_SUFFIX = `.tree.${HNC}/depth`;

/** The API server puts it on every Namespace. */
export const NAME_LABEL = 'kubernetes.io/metadata.name';

/** The namespaces that HNC's stock deployment leaves out. */
export const SYSTEM_NAMESPACES = ['kube-system', 'kube-public', 'kube-node-lease', 'hnc-system'];

export { INHERITED_FROM };

export function isNamespace(resource: Resource): boolean {
  return resource.is('', 'Namespace');
}

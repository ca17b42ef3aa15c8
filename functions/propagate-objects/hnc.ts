/** Names that HNC defines, and the one that stands in for its own mark on copies. */
import type { Resource } from '../../lib/krm';

export const HNC = 'hnc.x-k8s.io';
export const SUBNAMESPACE_OF = `${HNC}/subnamespace-of`;
export const DEPTH_SUFFIX = `.tree.${HNC}/depth`;

/** The API server puts it on every Namespace. */
export const NAME_LABEL = 'kubernetes.io/metadata.name';

/** The namespaces that HNC's stock deployment leaves out. */
export const SYSTEM_NAMESPACES = ['kube-system', 'kube-public', 'kube-node-lease', 'hnc-system'];

/** A running HNC refuses objects that carry its own label and that it did not make. */
export const INHERITED_FROM = 'krm-truce/inherited-from';

export function isOurs(resource: Resource): boolean {
  return resource.label(INHERITED_FROM) !== undefined && resource.isDeployable;
}

export function isNamespace(resource: Resource): boolean {
  return resource.is('', 'Namespace');
}

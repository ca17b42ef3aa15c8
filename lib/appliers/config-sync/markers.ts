/** What an object's own annotations and name tell Config Sync. */
import type { Resource } from '../../krm';
import { carries, describeProtection, PACKAGE_PROTECTIONS, type Protection } from '../../kube/inventory/pruning';
import type { Handling, Keeping } from '../applier';

const UNMANAGED: Protection = { key: 'configmanagement.gke.io/managed', value: 'disabled' };
const FROZEN: Protection = { key: 'client.lifecycle.config.k8s.io/mutation', value: 'ignore' };

const SPECIAL_NAMESPACES = ['default', 'kube-system', 'kube-public', 'kube-node-lease', 'gatekeeper-system'];

export function isNamespace(object: Resource): boolean {
  return object.is('', 'Namespace');
}

export function keeps(object: Resource): Keeping | undefined {
  const marker = [...PACKAGE_PROTECTIONS, UNMANAGED].find((each) => carries(object, each));
  if (marker) return { reason: `it carries ${describeProtection(marker)}`, isCertain: true };
  const isSpecial = isNamespace(object) && SPECIAL_NAMESPACES.includes(object.name);
  return isSpecial ? { reason: 'Config Sync never deletes this Namespace', isCertain: true } : undefined;
}

export function handlingOf(object: Resource): Handling | undefined {
  const marker = [UNMANAGED, FROZEN].find((each) => carries(object, each));
  return marker && { way: 'never-updates', reason: `it carries ${describeProtection(marker)}` };
}

/** The keys of a cli-utils ConfigMap inventory: `<namespace>_<name>_<group>_<kind>`. */
import { idKey, type ObjectId } from '../object-id';

const RBAC_KINDS = ['Role', 'ClusterRole', 'RoleBinding', 'ClusterRoleBinding'];
const MAX_KEY_LENGTH = 253;

export function encodeKey({ group, kind, namespace, name }: ObjectId): string {
  const isRbac = group === 'rbac.authorization.k8s.io' && RBAC_KINDS.includes(kind);
  return [namespace, isRbac ? name.replaceAll(':', '__') : name, group, kind].join('_');
}

/** As cli-utils reads a key: `__` is a colon for every kind. Undefined where it would give up on the whole inventory. */
export function decodeKey(key: string): ObjectId | undefined {
  const [namespace = '', ...middle] = key.split('_');
  const kind = middle.pop() ?? '';
  const group = middle.pop() ?? '';
  const name = middle.join('_').replaceAll('__', ':');
  return name === '' || name.includes('_') ? undefined : { group, kind, namespace, name };
}

/** Why the format cannot carry this object, if it cannot. */
export function keyFault(id: ObjectId): string | undefined {
  const key = encodeKey(id);
  const forbidden = /[^\w.-]/u.exec(key)?.[0];
  if (forbidden !== undefined) return `the API server refuses "${forbidden}" in a key`;
  if (key.length > MAX_KEY_LENGTH) return `its key would be longer than ${MAX_KEY_LENGTH} characters`;
  const decoded = decodeKey(key);
  if (!decoded) return 'the underscore would make the whole inventory unreadable';
  return idKey(decoded) === idKey(id) ? undefined : `it would be read back as "${decoded.name}"`;
}

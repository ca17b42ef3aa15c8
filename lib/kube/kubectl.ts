/** How a kubectl command names an object. */
import { shellCommand } from '../krm';
import type { GroupKind, ObjectId } from './object-id';

/** As in `deployment.apps`. */
export function typeWord({ kind, group }: GroupKind): string {
  return group === '' ? kind.toLowerCase() : `${kind.toLowerCase()}.${group}`;
}

export function namespaceFlag({ namespace }: Pick<ObjectId, 'namespace'>): string[] {
  return namespace === '' ? [] : [`--namespace=${namespace}`];
}

/** A command line about one object, such as `kubectl annotate deployment.apps/web --namespace=shop a=b`. */
export function kubectl(verb: string, object: ObjectId, ...rest: string[]): string {
  const named = `${typeWord(object)}/${object.name}`;
  return shellCommand(['kubectl', ...verb.split(' '), named, ...namespaceFlag(object), ...rest]);
}

import type { Resource } from '../krm';
import { isEncrypted } from './sops';

/** A Secret's annotations may repeat its data, so none of its values is shown. Kinds that wrap one end in its name. */
export function holdsSecrets(resource: Resource): boolean {
  return resource.kind.endsWith('Secret') || isEncrypted(resource);
}

/** The annotation by which kpt and Config Sync order objects. Its format is that of `pkg/object/dependson` in cli-utils. */
import { type Resource, splitList } from '../../krm';
import type { ObjectId } from '../object-id';

export const DEPENDS_ON = 'config.kubernetes.io/depends-on';

/** GROUP/KIND/NAME, or GROUP/namespaces/NAMESPACE/KIND/NAME. */
const REFERENCE = /^([^/]*)\/(?:namespaces\/([^/]*)\/)?([^/]+)\/([^/]+)$/;

/** A malformed reference names nothing. */
export function dependenciesOf(object: Resource): ObjectId[] {
  return splitList(object.annotation(DEPENDS_ON) ?? '').flatMap((reference) => {
    const [whole, group = '', namespace = '', kind = '', name = ''] = REFERENCE.exec(reference) ?? [];
    return whole === undefined ? [] : { group, kind, namespace, name };
  });
}

/** Why an object is not opted in without `force`. */
import { type Resource, some } from '../../lib/krm';
import { refusedKeysOf } from '../../lib/kube/config-connector/labels';
import { DIRECT, type Routed } from '../../lib/kube/config-connector/routing';
import { asksForDrain } from './hazards';
import { DRAIN_IS_LOST } from './messages';

export function labelReasonToHold(resource: Resource): string | undefined {
  const keys = refusedKeysOf(resource);
  return keys.length > 0
    ? `the direct controller would send ${some(keys)} to Google, which refuses a label key with a dot or a slash`
    : undefined;
}

export function reasonToHold(object: Routed): string | undefined {
  if (asksForDrain(object.resource)) return DRAIN_IS_LOST;
  const { by, controller } = object.unannotatedRoute;
  if (by === 'context' && controller !== DIRECT) return `its ConfigConnectorContext pins this kind to ${controller}`;
  return labelReasonToHold(object.resource);
}

/** Some of Config Connector's direct controllers send an object's labels to Google, which refuses this one's key. */
import { directSendsAllLabels, refusalAmong, routerForLabelling } from '../../lib/kube/config-connector/labels';
import { MANAGED_BY } from '../../lib/kube/keys';
import type { Resource } from '../../lib/sdk';
import type { Run } from './messages';

const LABELS = ['metadata', 'labels'];

/** A test for whether adding the label would fail an object. It also warns of one whose labels fail it already. */
export function refusalTest(run: Run): (resource: Resource) => boolean {
  const router = routerForLabelling(run);
  return (resource) => {
    if (!directSendsAllLabels(resource)) return false;
    const everywhere = router.everywhere(resource);
    const refusal = refusalAmong(everywhere);
    if (refusal) run.report('labels-refused', { resource, field: LABELS, ...refusal });
    const hasLabel = resource.get([...LABELS, MANAGED_BY]) !== undefined;
    return !hasLabel && everywhere.some(({ isDirect }) => isDirect);
  };
}

/** A copy needs our label, and some of Config Connector's direct controllers fail on it. So it inherits no such opt-in. */
import { ANNOTATIONS, Resource, some } from '../../lib/krm';
import { CONTROLLER_OVERRIDES } from '../../lib/kube/config-connector/installation';
import { directSendsAllLabels, typeSendsAllLabels } from '../../lib/kube/config-connector/labels';
import type { Router } from '../../lib/kube/config-connector/router';
import { DIRECT } from '../../lib/kube/config-connector/routing';
import { RECONCILER } from '../../lib/kube/keys';
import { entriesOf, type Mapping, textOf } from '../../lib/yaml';
import type { Run } from './messages';

/** A new copy, less its source's annotation if the direct controller would fail on it. Undefined if it would be direct anyway. */
export function withoutOptIn(
  { deployments }: Run,
  router: Router,
  source: Resource,
  node: Mapping,
): Mapping | undefined {
  if (!directSendsAllLabels(source)) return node;
  const copy = new Resource(node);
  copy.remove([...ANNOTATIONS, RECONCILER]);
  const isDirect = deployments
    .arrivalsOf(source)
    .some((variant) => router.asBuilt({ ...variant, built: copy }).isDirect);
  return isDirect ? undefined : copy.node;
}

/**
 * An override to `direct` in a ConfigConnectorContext moves every object of a kind in its namespace, whatever its labels.
 * So a copy of a context gains none for a kind that would then fail on them: opt-in-reconciler decides that namespace by
 * namespace. A copy keeps such an override that it has, and loses it with its source.
 * @param node The copy as its source would have it.
 */
export function withoutNewOverrides({ report }: Run, source: Resource, node: Mapping, existing?: Resource): Mapping {
  const copy = new Resource(node);
  const isWithheld = (type: string): boolean =>
    typeSendsAllLabels(type) && existing?.text(...CONTROLLER_OVERRIDES, type) !== DIRECT;
  const withheld = entriesOf(copy.nodeAt(...CONTROLLER_OVERRIDES))
    .filter(([type, controller]) => textOf(controller) === DIRECT && isWithheld(type))
    .map(([type]) => type);
  if (withheld.length === 0) return node;

  report('override-not-inherited', { resource: source, namespace: copy.namespace, types: some(withheld) });
  for (const type of withheld) {
    const path = [...CONTROLLER_OVERRIDES, type];
    const own = existing?.nodeAt(...path);
    if (own) copy.set(path, own);
    else copy.remove(path);
  }
  // The maps around the overrides may have been there only for those withheld.
  for (let path = CONTROLLER_OVERRIDES; path.length > 0; path = path.slice(0, -1)) {
    if (entriesOf(copy.nodeAt(...path)).length === 0 && !existing?.nodeAt(...path)) copy.remove(path);
  }
  return copy.node;
}

/**
 * An override to `direct` in a ConfigConnectorContext moves every object of a kind in its namespace, whatever its labels.
 * So a copy of a context gains none for a kind that would then fail on them: opt-in-reconciler decides that namespace by
 * namespace. A copy keeps such an override that it has, and loses it with its source.
 */
import { Resource } from '../../lib/krm';
import { CONTROLLER_OVERRIDES } from '../../lib/kube/config-connector/installation';
import { typeSendsAllLabels } from '../../lib/kube/config-connector/labels';
import { DIRECT } from '../../lib/kube/config-connector/routing';
import { entriesOf, type Mapping, textOf } from '../../lib/yaml';

interface ContextCopy {
  readonly node: Mapping;
  /** The types whose override the copy does not get. */
  readonly withheld: readonly string[];
}

/** Removes the maps around the overrides that were there only for those withheld. */
function removeEmptied(copy: Resource, existing: Resource | undefined): void {
  for (let path = CONTROLLER_OVERRIDES; path.length > 0; path = path.slice(0, -1)) {
    if (entriesOf(copy.get(...path)).length === 0 && !existing?.get(...path)) copy.remove(path);
  }
}

/** `node` is the copy as its source would have it. */
export function withoutNewOptIns(node: Mapping, existing: Resource | undefined): ContextCopy {
  const copy = new Resource(node);
  const isWithheld = (type: string): boolean =>
    typeSendsAllLabels(type) && existing?.text(...CONTROLLER_OVERRIDES, type) !== DIRECT;
  const withheld = entriesOf(copy.get(...CONTROLLER_OVERRIDES))
    .filter(([type, controller]) => textOf(controller) === DIRECT && isWithheld(type))
    .map(([type]) => type);
  for (const type of withheld) {
    const path = [...CONTROLLER_OVERRIDES, type];
    const own = existing?.get(...path);
    if (own) copy.set(path, own);
    else copy.remove(path);
  }
  if (withheld.length > 0) removeEmptied(copy, existing);
  return { node: copy.node, withheld };
}

/** Decides which kind of step an entry of a pipeline is. */
import { functionNamedBy } from '../../kube/kptfile-step';
import { type Node, textIn } from '../../yaml';
import type { Step } from '../step';
import type { Catalog } from './catalog';

/** Undefined for an entry that only kpt can run. */
export function stepFor(entry: Node, catalog: Catalog): Step | undefined {
  const name = functionNamedBy(entry);
  if (name === undefined) return undefined;
  // Anybody may call a program `truce-mine`, while an image under `krm-truce/` can only be meant as ours.
  const isSomebodyElses = textIn(entry, 'exec') !== undefined && catalog.nameMeantBy(name) === undefined;
  return isSomebodyElses ? undefined : catalog.find(name);
}

/** Decides which kind of step an entry of a pipeline is. */
import { functionNamedBy, imageOf } from '../../kube/kptfile-step';
import { type Node, textIn } from '../../yaml';
import type { Consent } from '../foreign/consent';
import type { Placement } from '../foreign/request';
import { execStep, imageStep } from '../foreign/step';
import type { Step } from '../step';
import type { Catalog } from './catalog';

/** kpt runs this one itself. An engine would look for a stranger's image of that name. */
const KPT_BUILTIN = 'builtins/gen-pkg-context';

/** Undefined for an entry that names somebody else's function. */
export function builtInStepFor(entry: Node, catalog: Catalog): Step | undefined {
  const name = functionNamedBy(entry);
  if (name === undefined) return catalog.standInFor(imageOf(entry) ?? '');
  // Anybody may call a program `truce-mine`, while an image under `krm-truce/` can only be meant as ours.
  const isSomebodyElses = textIn(entry, 'exec') !== undefined && catalog.nameMeantBy(name) === undefined;
  return isSomebodyElses ? undefined : catalog.find(name);
}

/** The option that lets truce run somebody else's function. Undefined if only kpt can. */
export function optionFor(entry: Node): string | undefined {
  const image = imageOf(entry);
  if (image === undefined) return '--allow-exec';
  return image === KPT_BUILTIN ? undefined : '--allow-images';
}

/** Undefined if the user has not allowed it, or only kpt can run it. */
export function foreignStepFor(entry: Node, consent: Consent, placement: Placement): Step | undefined {
  const image = imageOf(entry);
  if (image === undefined) return consent.exec ? execStep(textIn(entry, 'exec') ?? '', placement) : undefined;
  return consent.images && image !== KPT_BUILTIN ? imageStep(image, consent.images, placement) : undefined;
}

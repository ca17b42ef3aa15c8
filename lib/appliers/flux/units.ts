import type { UnitKind } from '../unit';
import { HELM } from '.';
import { unitOfKustomization } from './kustomization';
import { KUSTOMIZE } from './markers';
import { unitOfRelease } from './release';

export const FLUX_UNITS: readonly UnitKind[] = [
  { group: KUSTOMIZE, kind: 'Kustomization', unitOf: unitOfKustomization },
  { group: HELM, kind: 'HelmRelease', isLeaf: true, unitOf: unitOfRelease },
];

import type { Resource } from '../../krm';
import type { UnitKind } from '../unit';
import { HELM } from '.';
import { unitOfKustomization } from './kustomization';
import { KUSTOMIZE } from './markers';
import { unitOfRelease } from './release';

function isSourceOrValues({ group, kind }: Resource): boolean {
  return group === '' ? kind === 'ConfigMap' || kind === 'Secret' : /^source\..*\.fluxcd\.io$/.test(group);
}

export const FLUX_UNITS: readonly UnitKind[] = [
  { group: KUSTOMIZE, kind: 'Kustomization', unitOf: unitOfKustomization },
  {
    group: HELM,
    kind: 'HelmRelease',
    leaf: { mayReferTo: isSourceOrValues, signsOfLocalChart: ['GitRepository', 'HelmChart', 'ExternalArtifact'] },
    unitOf: unitOfRelease,
  },
];

import type { UnitKind } from '../unit';
import { ARGO_GROUP } from '.';
import { unitOfApplication } from './application/unit';
import { unitOfApplicationSet } from './set/unit';

export const ARGO_CD_UNITS: readonly UnitKind[] = [
  { group: ARGO_GROUP, kind: 'Application', unitOf: unitOfApplication },
  { group: ARGO_GROUP, kind: 'ApplicationSet', generatesUnits: true, unitOf: unitOfApplicationSet },
];

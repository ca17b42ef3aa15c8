import type { UnitKind } from '../unit';

export const ARGO_CD_UNITS: readonly UnitKind[] = [];

import type { UnitKind } from '../unit';

export const FLUX_UNITS: readonly UnitKind[] = [];

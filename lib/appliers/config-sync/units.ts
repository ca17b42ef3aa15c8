import type { UnitKind } from '../unit';

export const CONFIG_SYNC_UNITS: readonly UnitKind[] = [];

/** The kinds of object that hold units. They stand apart from `index.ts`, since the functions' executables build nothing. */
import { ARGO_CD_UNITS } from './argo-cd/units';
import { CONFIG_SYNC_UNITS } from './config-sync/units';
import { FLUX_UNITS } from './flux/units';
import type { UnitKind } from './unit';

export const UNIT_KINDS: readonly UnitKind[] = [...FLUX_UNITS, ...ARGO_CD_UNITS, ...CONFIG_SYNC_UNITS];

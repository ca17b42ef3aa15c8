/** The appliers other than kpt and kubectl, whose rules are the default everywhere. */
import type { Applier } from './applier';
import { argoCd } from './argo-cd';
import { configSync } from './config-sync';
import { flux } from './flux';
import { helm } from './helm';

export type { Applier, Pause, SyncedFolder } from './applier';

const kapp: Applier = { name: 'kapp', managers: ['kapp'], trackingKeys: {} };

export const APPLIERS: readonly Applier[] = [helm, flux, argoCd, configSync, kapp];

/** Each of these holds under its own applier only, which for a plain stream cannot be told. */
export const SYNCER_PROTECTIONS = APPLIERS.flatMap(({ protection }) => protection ?? []);

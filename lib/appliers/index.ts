/** The appliers other than kpt and kubectl, whose rules are the default everywhere. */
import type { Applier } from './applier';
import { argoCd } from './argo-cd';
import { configSync } from './config-sync';
import { flux } from './flux';
import { helm } from './helm';

export type { Applier, Handling, Keeping, Pause, SyncedFolder } from './applier';

const kapp: Applier = { name: 'kapp', managers: ['kapp'], trackingKeys: {} };

export const APPLIERS: readonly Applier[] = [helm, flux, argoCd, configSync, kapp];

/** `kpt live apply`. Its units are packages, which `lib/repo` finds and reads, and which need no build. */
import { carries, describeProtection, KEEP, PACKAGE_PROTECTIONS } from '../kube/inventory/pruning';
import type { Applier } from './applier';
import type { Rules } from './unit';

export const kpt: Applier = {
  name: 'kpt',
  managers: [],
  trackingKeys: {},
  protection: KEEP,
  heedsDependsOn: true,
  keeps(object) {
    const protection = PACKAGE_PROTECTIONS.find((each) => carries(object, each));
    return protection && { reason: `it carries ${describeProtection(protection)}`, isCertain: true };
  },
};

const CURE = `apply it with the annotation ${describeProtection(KEEP)}`;

/** `home` is the namespace of the package's inventory. */
export function kptRules(home: string | undefined): Rules {
  return {
    applier: kpt,
    keeps(object) {
      const holdsInventory = object.is('', 'Namespace') && object.name === home;
      return (
        kpt.keeps?.(object) ?? (holdsInventory ? { reason: 'it holds the inventory', isCertain: true } : undefined)
      );
    },
    orphans: { reason: 'its package is deleted, so nothing prunes it', isCertain: true },
    outlives: () => undefined,
    // kpt never makes an object anew.
    handlingOf: () => undefined,
    // A flag of the command decides, and no file shows that.
    methodOf: () => 'unknown',
    cures: { prune: CURE, deletion: CURE },
  };
}

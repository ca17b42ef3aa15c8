import { PathSet } from '../../lib/kube/retention/path-set';
import type { Claim } from '../../lib/kube/retention/retention';
import { isAbsent } from '../../lib/yaml';
import type { Ledger } from './ledger';
import type { LiveValue } from './live-values';

/** `declared` are the claims on what the manifest has now. Those that we wrote and the cluster has dropped go. */
export function retainInPlace(ledger: Ledger, values: readonly LiveValue[], declared: readonly Claim[]): void {
  const { resource, earlier } = ledger;
  ledger.writeAll(
    values.filter(({ path, ifAbsent }) => !ifAbsent || isAbsent(resource.get(...path)) || earlier.covers(path)),
  );
  const live = new PathSet(values.map(({ path }) => path));
  for (const { path, rule } of declared) {
    const isStale = earlier.covers(path) && !live.overlaps(path);
    if (isStale && !rule?.fieldIsEvidence) ledger.withdraw(path);
  }
}

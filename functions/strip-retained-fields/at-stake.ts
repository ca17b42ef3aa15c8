import { type Claim, claimOn } from '../../lib/kube/retention/claim';
import { needFor } from '../../lib/kube/retention/rule';
import type { Match } from '../../lib/kube/retention/rule-set';
import type { Target } from '../../lib/kube/retention/target';
import { type Path, startsWith } from '../../lib/yaml';

/** The fields over which the fight goes on, because their rule is dormant or the manifest needs them. */
export function fieldsAtStake({ manifest }: Target, match: Match): Claim[] {
  const { fields, needs, agreed, dormant, keptBecause } = match;
  if (keptBecause !== undefined || (!dormant && needs.length === 0)) return [];
  const isContested = (path: Path): boolean => {
    const need = needFor(needs, path);
    const isApplied = manifest.get(...(need?.isInAtomic ? path.slice(0, -1) : path)) !== undefined;
    return isApplied && (dormant || need !== undefined) && !agreed.some((each) => startsWith(path, each));
  };
  return fields.filter(isContested).map((path) => claimOn(path, match));
}

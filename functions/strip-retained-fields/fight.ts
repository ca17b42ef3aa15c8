import type { Variant } from '../../lib/kube/deployment';
import type { Claim } from '../../lib/kube/retention/claim';
import { formatPath } from '../../lib/yaml';

/** A field that a controller and the applier both write in one deployment. Its path is from the top of the item. */
export interface Fight extends Claim {
  readonly variant: Variant;
  /** What ends it: removing the field at the path, or turning on a switch there that makes the applier keep the field. */
  readonly fix: 'remove' | 'switch';
}

export type Fights = readonly [Fight, ...Fight[]];

/** A field may also come from a kustomization, as from its common labels or annotations. */
export function isInFile({ variant, fix, path }: Fight): boolean {
  return fix === 'switch' || variant.resource.nodeAt(...path) !== undefined;
}

/** For a message about fields of one owner. */
export function describeFights(fights: Fights): { field: Fight['path']; paths: string; owner: string } {
  const [{ path: field, owner, rule }] = fights;
  const paths = fights.map(({ path }) => formatPath(path)).join(', ');
  return { field, paths, owner: rule ? `${owner} (rule ${rule.name})` : owner };
}

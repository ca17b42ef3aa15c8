/** The fields of one object, in one of its deployments, that the rules give to somebody else than the syncer. */
import type { Path } from '../../yaml';
import type { Appearance } from '../layout/deployment';
import { outermost, PathSet } from '../retention/path-set';
import type { Claim, Retention } from '../retention/retention';
import type { Report } from './messages';
import { spellingsOf, wouldBeReverted } from './reverted';

export interface OwnedField {
  readonly path: Path;
  readonly owner: string;
}

/** The manifest may lack some of them. */
export function ownedFields(retention: Retention, appearance: Appearance, report: Report): readonly OwnedField[] {
  const { resource, built } = appearance;
  const deployed = retention.asDeployed(appearance);
  // The syncer applies a KubeFed wrapper, and the controllers write to the objects that are made from it.
  if (deployed.target.wrapper) return [];

  const { matches, claims } = retention.assess(deployed);
  const byRules = matches
    .filter(({ rule }) => !rule.perStoredObject)
    .flatMap(({ fields, owner, caveat }) => fields.map((path): Claim => ({ path, owner, caveat })));
  const isManifestsValueWanted = ({ path, ifAbsent, clusters }: Claim): boolean =>
    (Boolean(ifAbsent) || Boolean(clusters)) && built.get(...path) !== undefined;
  const byUser = claims.filter((claim) => !claim.rule && !isManifestsValueWanted(claim));

  const all = [...byRules, ...byUser];
  const certain = all.filter(({ caveat }) => caveat === undefined);
  const certainPaths = new PathSet(certain.map(({ path }) => path));
  for (const { path, owner, caveat } of all) {
    if (caveat === undefined || certainPaths.covers(path) || !wouldBeReverted(built, path)) continue;
    report('owner-uncertain', { resource, field: path, owner, caveat });
  }
  return outermost(
    certain.flatMap(({ path, owner }) => spellingsOf(built, path).map((each) => ({ path: each, owner }))),
  );
}

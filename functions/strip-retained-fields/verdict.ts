/** A file serves all its deployments, so it is changed only for what every one of them calls for and none depends on. */
import { groupBy, type Resource, some } from '../../lib/krm';
import { overlaps } from '../../lib/kube/field-pattern';
import type { Variant } from '../../lib/kube/deployment';
import type { Reference } from '../../lib/kube/reference';
import type { Retention } from '../../lib/kube/retention/retention';
import { type Path, toPointer } from '../../lib/yaml';
import { type Cure, type Plan, plan } from './plan';

/** A deployment in which a controller and the applier both write a field. */
export interface Fight {
  readonly variant: Variant;
  readonly cure: Cure;
}

type Fights = readonly [Fight, ...Fight[]];

/** Fights over one field that the file cannot end. */
export interface Dispute {
  readonly fights: Fights;
  /** Completes "because …". */
  readonly reason: string;
}

export interface Verdict extends Omit<Plan, 'variant'> {
  readonly resource: Resource;
  readonly disputes: readonly Dispute[];
}

export function referencesTo(path: Path, { references }: Variant): Reference[] {
  return references.filter(({ pattern }) => overlaps(pattern, path));
}

export function describeDeployments(variants: readonly Variant[]): string {
  return some([...new Set(variants.map((each) => each.deployment.nameFor(each)))]);
}

function describeLack(peaceful: readonly Variant[]): string {
  const unseen = peaceful.flatMap(({ deployment }) => deployment.build?.unseen ?? []);
  const proviso = unseen.length > 0 ? `, as far as can be told without ${some([...new Set(unseen)])}` : '';
  return `nothing owns it in ${describeDeployments(peaceful)}${proviso}`;
}

/** `all` includes the deployments that delete the object, since their patches may have touched it first. */
function obstacleTo(fights: Fights, all: readonly Variant[]): string | undefined {
  const { path } = fights[0].cure;
  const caveat = fights.find(({ cure }) => cure.caveat !== undefined)?.cure.caveat;
  if (caveat !== undefined) return caveat;

  const fighting = new Set(fights.map(({ variant }) => variant));
  const peaceful = all.filter(
    (each) => !fighting.has(each) && !each.isDeleted && referencesTo(path, each).length === 0,
  );
  if (peaceful.length > 0) return describeLack(peaceful);

  const [reference] = all.flatMap((each) => referencesTo(path, each));
  if (reference) return `${reference.entry.description} refers to it`;
  const doubt = all.find((each) => each.doubt !== undefined)?.doubt;
  return doubt === undefined ? undefined : `${doubt} may depend on it`;
}

/** If overlays fight over a field or remove it, the fight in the package that only holds them is left out. */
function worthNaming(fights: Fights, all: readonly Variant[]): readonly Fight[] {
  const inBuilds = fights.filter(({ variant }) => variant.deployment.build);
  const isPatchedAway = all
    .flatMap((each) => referencesTo(fights[0].cure.path, each))
    .some(({ effect }) => effect === 'removes');
  return inBuilds.length > 0 || isPatchedAway ? inBuilds : fights;
}

function byField(plans: readonly Plan[], part: 'cures' | 'atStake'): Fights[] {
  const fights = plans.flatMap((each) => each[part].map((cure) => ({ variant: each.variant, cure })));
  return [...groupBy(fights, ({ cure }) => toPointer(cure.path)).values()];
}

function isEmpty({ cures, kept, unclaimed, beaten, atStake }: Plan): boolean {
  return cures.length + kept.length + unclaimed.length + beaten.length + atStake.length === 0;
}

function firstOfEachField<T>(all: readonly T[], pathOf: (each: T) => Path): T[] {
  return [...groupBy(all, (each) => toPointer(pathOf(each))).values()].map(([first]) => first);
}

/** Undefined if nobody else owns any field of the object. */
export function judge(retention: Retention, resource: Resource, all: readonly Variant[]): Verdict | undefined {
  const variants = all.filter(({ isDeleted }) => !isDeleted);
  const plans = variants.map((variant) => plan(retention, variant));
  if (plans.every(isEmpty)) return undefined;

  const cures: Cure[] = [];
  const disputes: Dispute[] = [];
  for (const fights of byField(plans, 'cures')) {
    const [{ cure }] = fights;
    const reason = obstacleTo(fights, all);
    const [first, ...others] = worthNaming(fights, all);
    // A field may also come from a kustomization's common labels or annotations.
    const isInFile = cure.action === 'switch' || resource.get(...cure.path) !== undefined;
    if (reason === undefined && isInFile) cures.push(cure);
    else if (reason !== undefined && first) disputes.push({ fights: [first, ...others], reason });
  }
  const atStake = byField(plans, 'atStake').flatMap((fights) => worthNaming(fights, all)[0]?.cure ?? []);
  return {
    resource,
    cures,
    disputes,
    atStake,
    kept: firstOfEachField(
      plans.flatMap(({ kept }) => kept),
      ({ cure }) => cure.path,
    ),
    unclaimed: firstOfEachField(
      plans.flatMap(({ unclaimed }) => unclaimed),
      ({ path }) => path,
    ),
    beaten: firstOfEachField(
      plans.flatMap(({ beaten }) => beaten),
      ({ path }) => path,
    ),
  };
}

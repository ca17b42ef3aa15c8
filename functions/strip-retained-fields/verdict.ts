/** A file serves all its deployments, so it is changed only for what every one of them calls for and none depends on. */
import { groupBy, type Resource, some } from '../../lib/krm';
import { overlaps } from '../../lib/kube/field-pattern';
import type { Variant } from '../../lib/kube/deployment';
import type { Reference } from '../../lib/kube/reference';
import type { Retention } from '../../lib/kube/retention/retention';
import { type Path, toPointer } from '../../lib/yaml';
import { diagnose, type Diagnosis } from './diagnosis';
import { type Fight, type Fights, isInFile } from './fight';

/** Fights over one field that the file cannot end. */
export interface Dispute {
  readonly fights: readonly Fight[];
  readonly reason: string;
}

/** Its `fights` are those that an edit to the file ends. */
export interface Verdict extends Diagnosis {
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
  const [{ path }] = fights;
  const caveat = fights.find((fight) => fight.caveat !== undefined)?.caveat;
  if (caveat !== undefined) return `its owner is not certain (${caveat})`;

  const fighting = new Set(fights.map(({ variant }) => variant));
  const peaceful = all.filter(
    (each) => !fighting.has(each) && !each.isDeleted && referencesTo(path, each).length === 0,
  );
  if (peaceful.length > 0) return describeLack(peaceful);

  const [reference] = all.flatMap((each) => referencesTo(path, each));
  if (reference) return `it is referred to by ${reference.entry.description}`;
  const doubt = all.find((each) => each.doubt !== undefined)?.doubt;
  return doubt === undefined ? undefined : `it may be needed by ${doubt}`;
}

/** If overlays fight over a field or remove it, the fight in the package that only holds them is left out. */
function worthNaming(fights: Fights, all: readonly Variant[]): readonly Fight[] {
  const inBuilds = fights.filter(({ variant }) => variant.deployment.build);
  const isPatchedAway = all
    .flatMap((each) => referencesTo(fights[0].path, each))
    .some(({ effect }) => effect === 'removes');
  return inBuilds.length > 0 || isPatchedAway ? inBuilds : fights;
}

function byField<T extends { readonly path: Path }>(all: readonly T[]): [T, ...T[]][] {
  return [...groupBy(all, ({ path }) => toPointer(path)).values()];
}

function isEmpty({ fights, left, kept, unclaimed, beaten }: Diagnosis): boolean {
  return fights.length + left.length + kept.length + unclaimed.length + beaten.length === 0;
}

/** Undefined if nobody else owns any field of the object. */
export function judge(retention: Retention, resource: Resource, all: readonly Variant[]): Verdict | undefined {
  const diagnoses = all.filter(({ isDeleted }) => !isDeleted).map((variant) => diagnose(retention, variant));
  if (diagnoses.every(isEmpty)) return undefined;

  const ended: Fight[] = [];
  const disputes: Dispute[] = [];
  for (const fights of byField(diagnoses.flatMap((each) => each.fights))) {
    const reason = obstacleTo(fights, all);
    const named = worthNaming(fights, all);
    if (reason === undefined && isInFile(fights[0])) ended.push(fights[0]);
    else if (reason !== undefined && named.length > 0) disputes.push({ fights: named, reason });
  }
  return {
    resource,
    fights: ended,
    disputes,
    left: byField(diagnoses.flatMap(({ left }) => left)).flatMap((fights) => worthNaming(fights, all)[0] ?? []),
    kept: byField(diagnoses.flatMap(({ kept }) => kept)).map(([first]) => first),
    unclaimed: byField(diagnoses.flatMap(({ unclaimed }) => unclaimed)).map(([first]) => first),
    beaten: byField(diagnoses.flatMap(({ beaten }) => beaten)).map(([first]) => first),
  };
}

import { groupBy } from '../../lib/krm';
import type { Reach } from './exceptions';

type Labels = Iterable<readonly [string, string]>;

/** A needed label, as `key`, or as `key=value` for each value that will do. */
type Need = readonly string[];

function needsOf({ neededLabels }: Reach): Need[] {
  return neededLabels.map(({ key, values }) => values?.map((value) => `${key}=${value}`) ?? [key]);
}

/** For each source, the need that it shares with the fewest others. That one rules it out for the most destinations. */
function rarestNeeds(reaches: readonly Reach[]): (Need | undefined)[] {
  const needs = reaches.map(needsOf);
  const uses = groupBy(needs.flat(2), (term) => term);
  const usesOf = (need: Need): number => need.reduce((sum, term) => sum + (uses.get(term)?.length ?? 0), 0);
  return needs.map((own) => own.toSorted((a, b) => usesOf(a) - usesOf(b))[0]);
}

/** The sources of one namespace, by a label that each needs, so that no destination has to be tried on them all. */
export class ReachIndex<Source extends { readonly reach: Reach }> {
  private readonly withoutNeeds: readonly number[];
  private readonly byTerm: ReadonlyMap<string, readonly { readonly position: number }[]>;

  constructor(readonly all: readonly Source[]) {
    const needs = rarestNeeds(all.map(({ reach }) => reach));
    this.withoutNeeds = needs.flatMap((need, position) => (need ? [] : position));
    const terms = needs.flatMap((need = [], position) => need.map((term) => ({ term, position })));
    this.byTerm = groupBy(terms, ({ term }) => term);
  }

  /** In their order, without those that need a label which is not among these. */
  candidatesFor(labels: () => Labels): readonly Source[] {
    if (this.byTerm.size === 0) return this.all;
    const terms = [...labels()].flatMap(([key, value]) => [key, `${key}=${value}`]);
    const met = terms.flatMap((term) => this.byTerm.get(term) ?? []).map(({ position }) => position);
    const positions = [...new Set([...this.withoutNeeds, ...met])].sort((a, b) => a - b);
    return positions.flatMap((position) => this.all[position] ?? []);
  }
}

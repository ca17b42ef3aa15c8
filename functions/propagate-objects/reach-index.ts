import { groupBy } from '../../lib/krm';
import type { Reach } from './exceptions';

type Labels = Iterable<readonly [string, string]>;

/** As `key`, or `key=value` for each value that will do. */
function termsFor({ neededLabel }: Reach): string[] {
  if (!neededLabel) return [];
  const { key, values } = neededLabel;
  return values?.map((value) => `${key}=${value}`) ?? [key];
}

/** The sources of one namespace, by the label that each needs, so that no destination has to be tried on them all. */
export class ReachIndex<Source extends { readonly reach: Reach }> {
  private readonly withoutNeeds: readonly number[];
  private readonly byTerm: ReadonlyMap<string, readonly { readonly position: number }[]>;

  constructor(readonly all: readonly Source[]) {
    this.withoutNeeds = all.flatMap(({ reach }, position) => (reach.neededLabel ? [] : position));
    const needs = all.flatMap(({ reach }, position) => termsFor(reach).map((term) => ({ term, position })));
    this.byTerm = groupBy(needs, ({ term }) => term);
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

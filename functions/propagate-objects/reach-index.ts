/** A namespace may hold a source for each of its many descendants. Trying each on all would take quadratic time. */
import { groupBy } from '../../lib/krm';
import type { Requirement } from '../../lib/kube/label-selector';

interface WithSelector {
  readonly selector: readonly Requirement[];
}

type LazyLabels = () => ReadonlyMap<string, string>;

/** Stands for the need of a source that needs no label. Every namespace meets it. */
const NO_LABEL = '';

/** For each label that a source needs, the terms that will do: its `key`, or `key=value` for each value. */
function needsOf({ selector }: WithSelector): string[][] {
  const needed = selector.filter(({ needsKey }) => needsKey);
  return needed.map(({ key, values }) => values?.map((value) => `${key}=${value}`) ?? [key]);
}

/** Gives a way to find, in their order, the sources that are worth trying on a namespace with these labels. */
export function reachIndex<T extends WithSelector>(sources: readonly T[]): (labels: LazyLabels) => readonly T[] {
  const needs = sources.map(needsOf);
  const uses = groupBy(needs.flat(2), (term) => term);
  const usesOf = (need: string[]): number => need.reduce((sum, term) => sum + (uses.get(term)?.length ?? 0), 0);
  const filed = needs.flatMap((own, position) => {
    // The need that it shares with the fewest others rules a source out for the most namespaces.
    const [rarest = [NO_LABEL]] = own.toSorted((a, b) => usesOf(a) - usesOf(b));
    return rarest.map((term) => ({ term, position }));
  });
  const byTerm = groupBy(filed, ({ term }) => term);

  return (labels) => {
    if (uses.size === 0) return sources;
    const terms = [...labels()].flatMap(([key, value]) => [key, `${key}=${value}`]);
    const met = [NO_LABEL, ...terms].flatMap((term) => byTerm.get(term) ?? []);
    const positions = [...new Set(met.map(({ position }) => position))].sort((a, b) => a - b);
    return positions.flatMap((position) => sources[position] ?? []);
  };
}

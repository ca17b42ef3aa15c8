import { Unbuildable } from '../site';

/**
 * Takes every step before it throws a fault. So a unit that cannot be built has still read all the files that it can, and
 * a change to one of them is seen to reach it.
 */
export function mapAll<T, R>(items: readonly T[], step: (item: T) => R): R[] {
  const faults: Unbuildable[] = [];
  const results = items.flatMap((item) => {
    try {
      return [step(item)];
    } catch (error) {
      if (!(error instanceof Unbuildable)) throw error;
      faults.push(error);
      return [];
    }
  });
  throwWorst(faults);
  return results;
}

/** The same for steps that have been started. Which fault is thrown does not depend on timing. */
export async function awaitAll<R>(steps: readonly Promise<R>[]): Promise<R[]> {
  const outcomes = await Promise.allSettled(steps);
  return mapAll(outcomes, (outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
}

function throwWorst(faults: readonly Unbuildable[]): void {
  const worst = faults.find(({ fault }) => fault === 'broken') ?? faults[0];
  if (worst) throw worst;
}

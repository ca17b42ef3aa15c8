/** What makes a field inside a list harder to ignore than another. */
import type { Path } from '../../lib/yaml';

/**
 * A syncer removes the ignored fields one by one before it compares, and removing a list element moves those after it.
 * So whole elements come last: those of inner lists first, and each list from its end.
 */
export function inRemovalOrder(paths: readonly Path[]): Path[] {
  const isElement = (path: Path): boolean => typeof path.at(-1) === 'number';
  const elements = paths.filter(isElement).sort((a, b) => b.length - a.length || Number(b.at(-1)) - Number(a.at(-1)));
  return [...paths.filter((path) => !isElement(path)), ...elements];
}

export function entersList(path: Path): boolean {
  return path.some((step) => typeof step === 'number');
}

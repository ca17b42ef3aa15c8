/** A path with wildcards, which can be printed and compared without an object in hand. */
import { formatKey, getIn, itemsOf, type Node, type Path } from '../yaml';

/** Stands for every element of a list. */
export const EACH = Symbol('each element');

export type FieldPattern = readonly (string | typeof EACH)[];

/** As users write paths: `webhooks[].clientConfig.caBundle`. */
export function formatPattern(pattern: FieldPattern): string {
  const steps = pattern.map((step) => (step === EACH ? '[]' : formatKey(step)));
  return steps.join('').replace(/^\./, '');
}

export function isPlainPath(pattern: FieldPattern): pattern is readonly string[] {
  return !pattern.includes(EACH);
}

/** Where the pattern points in an object, whether or not a field is there. */
export function placesOf(pattern: FieldPattern, root: Node): Path[] {
  if (isPlainPath(pattern)) return [pattern];
  let places: Path[] = [[]];
  for (const step of pattern) {
    places = places.flatMap((place) =>
      step === EACH ? itemsOf(getIn(root, place)).map((_, position) => [...place, position]) : [[...place, step]],
    );
  }
  return places;
}

/** Whether the pattern may point at the path, into it, or at something around it. */
export function overlaps(pattern: FieldPattern, path: Path): boolean {
  return pattern.every((step, depth) => depth >= path.length || step === EACH || step === path[depth]);
}

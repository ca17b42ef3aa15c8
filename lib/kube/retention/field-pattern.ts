/** The fields of a built-in rule, in a form that can be printed without an object in hand. */
import { formatKey, getIn, itemsOf, type Node, type Path } from '../../yaml';

/** Stands for every element of a list. */
export const EACH = Symbol('each element');

export type FieldPattern = readonly (string | typeof EACH)[];

/** As users write paths: `webhooks[].clientConfig.caBundle`. */
export function formatPattern(pattern: FieldPattern): string {
  const steps = pattern.map((step) => (step === EACH ? '[]' : formatKey(step)));
  return steps.join('').replace(/^\./, '');
}

function isPlainPath(pattern: FieldPattern): pattern is readonly string[] {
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

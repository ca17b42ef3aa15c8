/** A path with wildcards, which can be printed and compared without an object in hand. */
import { child, formatKey, itemsOf, type Node, type Path } from '../yaml';

/** Stands for every element of a list. */
export const EACH = Symbol('each element');

export type FieldPattern = readonly (string | typeof EACH)[];

/** As users write paths: `webhooks[].clientConfig.caBundle`. */
export function formatPattern(pattern: FieldPattern): string {
  const steps = pattern.map((step) => (step === EACH ? '[]' : formatKey(step)));
  return steps.join('').replace(/^\./, '');
}

/** The path without its list positions. */
export function patternOf(path: Path): FieldPattern {
  return path.map((step) => (typeof step === 'number' ? EACH : step));
}

export function isPlainPath(pattern: FieldPattern): pattern is readonly string[] {
  return !pattern.includes(EACH);
}

/** Where the pattern points in an object, whether or not a field is there. */
export function placesOf(pattern: FieldPattern, root: Node): Path[] {
  if (isPlainPath(pattern)) return [pattern];
  const places: Path[] = [];
  const follow = (node: Node | undefined, path: Path): void => {
    const step = pattern[path.length];
    if (step === undefined) places.push(path);
    else if (step !== EACH) follow(child(node, step), [...path, step]);
    else for (const [position, item] of itemsOf(node).entries()) follow(item, [...path, position]);
  };
  follow(root, []);
  return places;
}

/** The same for several patterns. Most have no wildcard, and point to the same places in every object. */
export function placeFinder(patterns: readonly FieldPattern[]): (root: Node) => readonly Path[] {
  if (patterns.every(isPlainPath)) return () => patterns;
  return (root) => patterns.reduce<Path[]>((places, pattern) => places.concat(placesOf(pattern, root)), []);
}

/** Whether the pattern may point at the path, into it, or at something around it. */
export function overlaps(pattern: FieldPattern, path: Path): boolean {
  return pattern.every((step, depth) => depth >= path.length || step === EACH || step === path[depth]);
}

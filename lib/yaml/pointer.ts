import { type Node, Sequence } from './node';
import { getIn, type Path } from './path';

/** The keys of a JSON Pointer. */
export function pointerTokens(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** The path as a JSON Pointer, such as `/metadata/labels/a.b~1c`. */
export function toPointer(path: Path): string {
  return path.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

/** A number in a pointer is a position where the object has a list, and a key elsewhere. */
export function resolvePointer(root: Node, pointer: string): Path {
  const path: (string | number)[] = [];
  for (const token of pointerTokens(pointer)) {
    const isPosition = /^\d+$/.test(token) && getIn(root, path) instanceof Sequence;
    path.push(isPosition ? Number(token) : token);
  }
  return path;
}

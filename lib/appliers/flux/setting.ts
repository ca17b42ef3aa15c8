import { type Node, type Path, textIn } from '../../yaml';

/** The text at a path. To Flux, as to any program in Go, an empty one is not set. */
export function settingIn(root: Node | undefined, ...path: Path): string | undefined {
  const text = textIn(root, ...path);
  return text === '' ? undefined : text;
}

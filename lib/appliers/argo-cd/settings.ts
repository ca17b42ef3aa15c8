/** Argo CD reads its objects into Go's structs, where an empty value is the same as none. */
import { entriesOf, getIn, isAbsent, Mapping, type Node, type Path, Scalar, Sequence, textIn } from '../../yaml';

export function settingIn(root: Node | undefined, ...path: Path): string | undefined {
  const text = textIn(root, ...path);
  return text === '' ? undefined : text;
}

/** The texts in the list at the path. */
export function textsIn(root: Node | undefined, ...path: Path): string[] {
  const list = getIn(root, path);
  return list instanceof Sequence ? list.items.flatMap((item) => textIn(item) ?? []) : [];
}

export function isSet(node: Node | undefined): boolean {
  if (node instanceof Scalar) return Boolean(node.value);
  return node instanceof Sequence ? node.size > 0 : entriesOf(node).some(([, value]) => isSet(value));
}

/** `own`, with what it does not set taken from `defaults`. */
export function withDefaults(own: Node | undefined, defaults: Node | undefined): Node | undefined {
  if (!(own instanceof Mapping && defaults instanceof Mapping)) return isSet(own) ? own : (defaults ?? own);
  const merged = own.entries().map(([key, value]) => [key, withDefaults(value, defaults.get(key)) ?? value] as const);
  return Mapping.of([...defaults.entries(), ...merged]);
}

/** A JSON merge patch: maps are merged, null removes a key, and anything else replaces the old value. */
export function mergePatched(target: Node | undefined, patch: Mapping): Mapping {
  const entries = new Map(entriesOf(target));
  for (const [key, value] of patch.entries()) {
    if (isAbsent(value)) entries.delete(key);
    else entries.set(key, value instanceof Mapping ? mergePatched(entries.get(key), value) : value);
  }
  return Mapping.of(entries);
}

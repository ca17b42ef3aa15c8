/** JSON patches (RFC 6902). Most of their operations fail, and the build with them, when a field is missing. */
import { getIn, type Node, type Path, removeIn, resolvePointer, Sequence, textIn } from '../../yaml';
import { patternOf } from '../../kube/field-pattern';
import type { KustomizationEntry, Reference } from '../../kube/reference';
import { type BuildItem, rememberingId, setIfPossible, withContent, withReferences } from './build-item';

const END_OF_LIST = '-';

const EFFECTS: Readonly<Record<string, Reference['effect']>> = { remove: 'removes', test: 'reads' };

function add(root: Node, path: Path, value: Node): Node {
  const step = path.at(-1);
  const parentPath = path.slice(0, -1);
  const parent = getIn(root, parentPath);
  if (!(parent instanceof Sequence)) return setIfPossible(root, path, value);
  const position = step === END_OF_LIST ? parent.size : Number(step);
  return setIfPossible(root, parentPath, parent.items.toSpliced(position, 0, value));
}

function applyOperation(object: BuildItem, operation: Node, entry: KustomizationEntry): BuildItem {
  const root = object.built.node;
  const name = textIn(operation, 'op') ?? '';
  const path = resolvePointer(root, textIn(operation, 'path') ?? '');
  const from = ['move', 'copy'].includes(name) ? resolvePointer(root, textIn(operation, 'from') ?? '') : undefined;
  const value = from ? getIn(root, from) : getIn(operation, ['value']);

  let patched: Node = from && name === 'move' ? removeIn(root, [from]) : root;
  if (name === 'remove') patched = removeIn(root, [path]);
  else if (value && name === 'replace') patched = setIfPossible(root, path, value);
  else if (value && name !== 'test') patched = add(patched, path, value);

  const references: Reference[] = [
    { entry, pattern: patternOf(path), effect: EFFECTS[name] ?? 'sets', needsParent: true },
  ];
  if (from) references.unshift({ entry, pattern: patternOf(from), effect: 'reads', needsParent: true });
  return withReferences(withContent(object, patched), references);
}

export function applyJsonPatch(object: BuildItem, operations: Sequence, entry: KustomizationEntry): BuildItem {
  return operations.items.reduce(
    (patched, operation) => applyOperation(patched, operation, entry),
    rememberingId(object),
  );
}

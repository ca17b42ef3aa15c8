/** Follows a path that was copied from a conflict message or from Argo CD through an object. */
import { entriesOf, getIn, itemsOf, Mapping, type Node, type Path, Sequence } from '../../../yaml';
import { messages } from '../../messages';
import { parseCopiedPath, type Accessor } from './copied-syntax';
import { hasFreeKeys } from './free-keys';
import { agrees, holds, positionsNamedBy } from './named-elements';
import type { ParseError, PathSource, Segment } from './segment';

/** Every way to read the words as keys that the object has. */
function readings(root: Node, from: Path, words: readonly string[]): Path[] {
  if (words.length === 0) return [from];
  const map = getIn(root, from);
  if (!(map instanceof Mapping)) return [];
  return words.flatMap((_, last) => {
    const key = words.slice(0, last + 1).join('.');
    return map.get(key) ? readings(root, [...from, key], words.slice(last + 1)) : [];
  });
}

/** The likeliest keys for words that lead to no field. */
function guessKeys(root: Node, from: Path, words: readonly string[]): Path {
  const [word, ...rest] = words;
  if (word === undefined) return from;
  if (hasFreeKeys(from)) return [...from, words.join('.')];
  const next = [...from, word];
  // A slash belongs to a key such as `a.b/c`, which is taken to start where the object's own maps end.
  const isKnownMap =
    getIn(root, next) instanceof Mapping ||
    words.some((_, last) => hasFreeKeys([...from, ...words.slice(0, last + 1)]));
  const startsDottedKey = !isKnownMap && words.some((each) => each.includes('/'));
  return startsDottedKey ? [...from, words.join('.')] : guessKeys(root, next, rest);
}

function follow(root: Node, from: Path, accessor: Accessor, isEnd: boolean): Path[] {
  const node = getIn(root, from);
  const inside = (keys: Path): Path[] => keys.map((key) => [...from, key]);
  switch (accessor.kind) {
    case 'words': {
      const present = readings(root, from, accessor.words);
      return present.length > 0 ? present : [guessKeys(root, from, accessor.words)];
    }
    case 'key':
      return inside([accessor.key]);
    case 'each':
      return inside(node instanceof Sequence ? [...node.items.keys()] : entriesOf(node).map(([key]) => key));
    case 'position':
      return inside(accessor.position < itemsOf(node).length ? [accessor.position] : []);
    case 'element':
      return node instanceof Sequence ? inside(positionsNamedBy(accessor.keys, node, { isEnd })) : [];
    case 'select': {
      const passes = from.at(-2) === 'ports' ? agrees : holds;
      return node && accessor.alternatives.some((all) => all.every((each) => passes(node, each))) ? [from] : [];
    }
  }
}

/** As in `.ports.0.name`, which is neither syntax and would otherwise match nothing without a word. */
function hasNumberForList(root: Node, path: Path): boolean {
  const isNumber = (key: string | number): boolean => typeof key === 'string' && /^\d+$/.test(key);
  return path.some((key, depth) => isNumber(key) && getIn(root, path.slice(0, depth)) instanceof Sequence);
}

export function compileCopiedPath(source: PathSource): Segment[] | ParseError {
  const accessors = parseCopiedPath(source.path);
  if (!Array.isArray(accessors)) return accessors;
  if (accessors.findLast(({ kind }) => kind !== 'select')?.kind === 'position') {
    throw messages.failure('path-by-position', source);
  }
  return accessors.map((accessor) => ({
    follow(from, root) {
      const paths = follow(root, from, accessor, accessor === accessors.at(-1));
      if (paths.some((path) => hasNumberForList(root, path))) throw messages.failure('path-by-position', source);
      return paths;
    },
    startsAt: accessor.kind === 'words' || accessor.kind === 'key' ? undefined : (from) => [from],
  }));
}

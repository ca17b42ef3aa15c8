/** Takes a value from somebody who has not kept its text, and makes it an edit of the nodes that were read. */
import { carryComments, strandedComments } from './carry-comments';
import { counterparts } from './counterparts';
import { YamlError } from './error';
import { cutOut, objectIn, revise, textBehind } from './excerpt';
import { pathTo } from './inspect';
import { Mapping, type Node, Replacement, Scalar, Sequence } from './node';
import { Patcher } from './patch';
import { child, type Path } from './path';
import { hasShiftedItems, reorderItems } from './reorder';
import { type ScannedText, Trait } from './source';
import type { Splice } from './splice';
import { equal } from './value';

interface MergeOptions {
  /** Those that the text of `wanted` has gained. They are added, or replace those in their place. */
  readonly newComments?: ReadonlySet<string>;
  /** Sees the value of each alias that has to be written out. */
  readonly expand?: ((aliased: Node) => Node) | undefined;
}

/** Quotes that JSON has forced on every string say nothing about how to write one in YAML. */
export function withoutJsonSpelling(node: Node): Node {
  const { source, at } = node;
  if (!source?.has(node instanceof Scalar ? source.parent(at) : at, Trait.Json)) return node;
  if (node instanceof Scalar) return new Scalar(node.text, node.implicit);
  if (node instanceof Sequence) return Sequence.of(node.items.map(withoutJsonSpelling));
  return Mapping.of(node.entries().map(([key, value]) => [key, withoutJsonSpelling(value)]));
}

/** Keys keep their order, and new ones come last. */
function mergeMaps(old: Mapping, wanted: Mapping): Mapping {
  const pairs: [string, Node][] = [];
  let differs = old.size !== wanted.size;
  for (const [key, was] of old.entries()) {
    const value = wanted.get(key);
    const merged = value && mergeValues(was, value);
    if (merged !== was) differs = true;
    if (merged) pairs.push([key, merged]);
  }
  if (!differs) return old;
  for (const [key, value] of wanted.entries()) {
    if (!old.get(key)) pairs.push([key, withoutJsonSpelling(value)]);
  }
  return Mapping.of(pairs, old);
}

function mergeLists(old: Sequence, wanted: Sequence): Sequence {
  if (equal(old, wanted)) return old;
  const positions = counterparts(old.items, wanted.items);
  const items = wanted.items.map((item, index) => {
    const was = old.items[positions[index] ?? -1];
    const merged = mergeValues(was, item);
    return merged !== was && merged instanceof Scalar && was instanceof Scalar ? new Replacement(merged, was) : merged;
  });
  return Sequence.of(items, old);
}

/** Equals `wanted`, and shares with `old` all that has the same value. So it is `old` itself if nothing differs. */
export function mergeValues(old: Node | undefined, wanted: Node): Node {
  if (old instanceof Mapping && wanted instanceof Mapping) return mergeMaps(old, wanted);
  if (old instanceof Sequence && wanted instanceof Sequence) return mergeLists(old, wanted);
  if (old && equal(old, wanted)) return old;
  const isStringForScalar = old instanceof Scalar && wanted instanceof Scalar && typeof wanted.value === 'string';
  if (!isStringForScalar || (old.implicit && wanted.implicit)) return withoutJsonSpelling(wanted);
  // Without a spelling of its own, it is quoted like the scalar that it replaces.
  return new Scalar(wanted.text, false);
}

/** Undefined if there are no splices, or they leave no YAML that `isRight`. */
function tryToRevise(
  excerpt: ScannedText,
  splices: readonly Splice[],
  isRight: (object: Mapping) => boolean = () => true,
): Mapping | undefined {
  try {
    const revised = splices.length > 0 ? objectIn(revise(excerpt, splices)) : undefined;
    return revised && isRight(revised) ? revised : undefined;
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}

/** What an edit has made of the node at a path. Undefined if it is gone, or if it or something around it has moved. */
function successorInPlace(old: Node | undefined, edited: Node | undefined, [step, ...rest]: Path): Node | undefined {
  if (!old || !edited) return undefined;
  const isSameNode = edited.source === old.source && edited.at === old.at;
  if (step !== undefined) return isSameNode ? successorInPlace(child(old, step), child(edited, step), rest) : undefined;
  return isSameNode || (old instanceof Scalar && edited.source !== old.source) ? edited : undefined;
}

function hasAliases({ source, at }: Node): boolean {
  return source?.has(at, Trait.Aliases) ?? false;
}

/** Changes the anchored values first, so that the aliases that are to change with them can stay aliases. */
function withAnchorsChanged(old: Mapping, wanted: Mapping, { expand }: MergeOptions): Mapping {
  const excerpt = hasAliases(old) ? cutOut(old, expand) : undefined;
  if (!excerpt) return old;
  const current = objectIn(excerpt);
  const edited = mergeMaps(current, wanted);
  const splices: Splice[] = [];
  const patcher = new Patcher(excerpt, (node) => node, splices, true);
  let patchedUpTo = 0;
  for (const at of [...new Set(excerpt.aliasTargets.values())].sort((a, b) => a - b)) {
    const value = at < patchedUpTo ? undefined : successorInPlace(current, edited, pathTo(excerpt, 0, at));
    if (!value) continue;
    patcher.patch(at, value);
    patchedUpTo = excerpt.next(at);
  }
  return tryToRevise(excerpt, splices) ?? old;
}

function withItemsMoved(old: Mapping, wanted: Mapping, { expand }: MergeOptions): Mapping {
  const excerpt = cutOut(old, expand);
  return (excerpt && tryToRevise(excerpt, reorderItems(excerpt, 0, wanted))) ?? old;
}

/** The object with those comments of the model that its text lacks, or with just the new ones among them. */
function withCommentsOf(model: Mapping, object: Mapping, { expand, newComments: only }: MergeOptions): Mapping {
  const excerpt = cutOut(object, expand);
  if (!excerpt) return object;
  const cleared = tryToRevise(excerpt, only ? [] : strandedComments(model, excerpt))?.source ?? excerpt;
  const splices = carryComments(model, cleared, 0, only);
  return tryToRevise(cleared, splices, (revised) => equal(revised, object)) ?? object;
}

function withNewValues(old: Mapping, wanted: Mapping, options: MergeOptions): Mapping {
  const edited = mergeMaps(old, wanted);
  if (edited === old) return old;
  const hasShifted = hasShiftedItems(old, edited);
  if (!hasShifted && !hasAliases(old)) return edited;
  const basis = withAnchorsChanged(hasShifted ? withItemsMoved(old, wanted, options) : old, wanted, options);
  const object = basis === old ? edited : mergeMaps(basis, wanted);
  // An item that has changed its place in brackets is written anew, without its comments.
  return textBehind(old).includes('#') ? withCommentsOf(edited, object, options) : object;
}

/** `old`, edited to equal `wanted`. Its comments stay, and so does the text of all that keeps its value. */
export function mergeObject(old: Mapping, wanted: Mapping, { newComments, expand }: MergeOptions = {}): Mapping {
  const object = withNewValues(old, wanted, { expand });
  return newComments?.size ? withCommentsOf(wanted, object, { newComments, expand }) : object;
}

/** A KubeFed template serves every cluster, so each cluster's live values go into its overrides. */
import type { Resource } from '../../../krm';
import {
  type Edit,
  equal,
  getIn,
  isAbsent,
  type Node,
  type Path,
  pointerTokens,
  setAllIn,
  textIn,
  toNode,
  toPointer,
} from '../../../yaml';
import { outermost, PathSet } from '../path-set';
import type { RetainedFields } from '../retained-fields';
import type { LiveValue } from '../target';
import { type ClusterOverride, OVERRIDES, overridesOf } from './overrides';

/** An `add` needs its parent to exist, and at a list position it would insert. */
function patchablePath(template: Node, path: Path): Path {
  const whole = typeof path.at(-1) === 'number' ? path.slice(0, -1) : path;
  const missing = whole.findIndex((_, depth) => isAbsent(getIn(template, whole.slice(0, depth + 1))));
  return missing < 0 ? whole : whole.slice(0, missing + 1);
}

/** Adding or removing a list element moves the others, so such a patch reaches the whole list. */
function reachOf({ pointer, node }: ClusterOverride): Path {
  const tokens = pointerTokens(pointer);
  const moves = /\/\d+$/.test(pointer) && ['add', 'remove'].includes(textIn(node, 'op') ?? '');
  return moves ? tokens.slice(0, -1) : tokens;
}

/** By JSON Pointer, what has to be added to the template for it to have the values. */
export function overridesFor(template: Resource, values: readonly LiveValue[]): Map<string, Node> {
  const needed = values.filter(({ path, value, ifAbsent }) => {
    const declared = template.nodeAt(...path);
    return ifAbsent ? isAbsent(declared) : !equal(declared, value);
  });
  const result = setAllIn(template.node, needed);
  const places = outermost(needed.map(({ path }) => ({ path: patchablePath(template.node, path) })));
  return new Map(places.map(({ path }) => [toPointer(path), getIn(result, path) ?? toNode(null)]));
}

/** Where a cluster's new overrides go. Its entry is added if it has none. */
function listFor(wrapper: Resource, cluster: string): Path {
  const entries = wrapper.list(...OVERRIDES);
  const found = entries.findIndex((entry) => textIn(entry, 'clusterName') === cluster);
  const entry = [...OVERRIDES, found < 0 ? entries.length : found];
  if (found < 0) wrapper.set(entry, { clusterName: cluster });
  return [...entry, 'clusterOverrides'];
}

/** Puts `wanted` in the place of the cluster's retained overrides. Returns those that the user's are in the way of. */
export function writeOverrides(
  wrapper: Resource,
  retained: RetainedFields,
  cluster: string,
  wanted: Map<string, Node>,
): string[] {
  const overrides = overridesOf(wrapper, cluster);
  const users = overrides.filter(({ path }) => !retained.earlier.covers(path));
  const reached = new PathSet(users.map(reachOf));
  const blocked = [...wanted.keys()].filter((pointer) => reached.overlaps(pointerTokens(pointer)));
  for (const pointer of blocked) wanted.delete(pointer);

  const toOverride = (path: string, value: Node): Node => toNode({ op: 'add', path, value });
  const edits: Edit[] = [];
  for (const { pointer, path } of overrides.filter((each) => retained.earlier.covers(each.path))) {
    const value = wanted.get(pointer);
    if (value) edits.push({ path, value: toOverride(pointer, value) });
    else retained.withdraw(path);
    wanted.delete(pointer);
  }
  if (wanted.size > 0) {
    const list = listFor(wrapper, cluster);
    let end = wrapper.list(...list).length;
    for (const [pointer, value] of wanted) edits.push({ path: [...list, end++], value: toOverride(pointer, value) });
  }
  retained.write(edits);
  // An override of the very field is the user's choice of its value.
  return blocked.filter((pointer) => !users.some((each) => each.pointer === pointer));
}

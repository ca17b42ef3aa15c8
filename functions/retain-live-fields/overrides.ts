/** A KubeFed template serves every cluster, so each cluster's live values go into its overrides. */
import { type FederatedTarget, OVERRIDES, type Patch, patchesOf } from '../../lib/kube/retention/federated-target';
import { outermost, PathSet } from '../../lib/kube/retention/path-set';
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
} from '../../lib/yaml';
import type { Ledger } from './ledger';
import type { LiveValue, Sighting } from './live-values';
import type { Report } from './messages';

/** An `add` needs its parent to exist, and at a list position it would insert. */
function patchablePath(template: Node, path: Path): Path {
  const whole = typeof path.at(-1) === 'number' ? path.slice(0, -1) : path;
  const missing = whole.findIndex((_, depth) => isAbsent(getIn(template, whole.slice(0, depth + 1))));
  return missing < 0 ? whole : whole.slice(0, missing + 1);
}

/** Adding or removing a list element moves the others, so such a patch reaches the whole list. */
function reachOf({ pointer, node }: Patch): Path {
  const tokens = pointerTokens(pointer);
  const moves = /\/\d+$/.test(pointer) && ['add', 'remove'].includes(textIn(node, 'op') ?? '');
  return moves ? tokens.slice(0, -1) : tokens;
}

function wantedPatches(
  target: FederatedTarget,
  { cluster, live }: Sighting,
  values: readonly LiveValue[],
): Map<string, Node> {
  const { manifest } = target;
  const needed = values.filter(({ path, value, ifAbsent }) => {
    const declared = manifest.get(...path);
    return !target.keepsLiveValue(path, live, cluster) && (ifAbsent ? isAbsent(declared) : !equal(declared, value));
  });
  const result = setAllIn(manifest.node, needed);
  const places = outermost(needed.map(({ path }) => ({ path: patchablePath(manifest.node, path) })));
  return new Map(places.map(({ path }) => [toPointer(path), getIn(result, path) ?? toNode(null)]));
}

/** Whether an earlier run has patched this field for the cluster, in any element of a list, since those may have moved. */
export function wasPatchedByUs({ resource, earlier }: Ledger, cluster: string, field: Path): boolean {
  const withoutPositions = (path: Path): Path => path.filter((step) => !/^\d+$/.test(String(step)));
  const ours = patchesOf(resource).filter((patch) => patch.cluster === cluster && earlier.covers(patch.path));
  const patched = new PathSet(ours.map(({ pointer }) => withoutPositions(pointerTokens(pointer))));
  return patched.overlaps(withoutPositions(field));
}

export function retainInOverrides(
  ledger: Ledger,
  target: FederatedTarget,
  sighting: Sighting,
  values: readonly LiveValue[],
  report: Report,
): void {
  const { resource } = target;
  const { cluster } = sighting;
  const wanted = wantedPatches(target, sighting, values);
  const patches = patchesOf(resource).filter((patch) => patch.cluster === cluster);
  const theirs = patches.filter(({ path }) => !ledger.earlier.covers(path));
  const reached = new PathSet(theirs.map(reachOf));
  for (const pointer of [...wanted.keys()].filter((each) => reached.overlaps(pointerTokens(each)))) {
    wanted.delete(pointer);
    if (theirs.some((patch) => patch.pointer === pointer)) continue;
    report('override-in-the-way', { resource, field: OVERRIDES, pointer, cluster });
  }

  const patchNode = (path: string, value: Node): Node => toNode({ op: 'add', path, value });
  const updates: Edit[] = [];
  for (const { pointer, path } of patches.filter((patch) => ledger.earlier.covers(patch.path))) {
    const value = wanted.get(pointer);
    if (value) updates.push({ path, value: patchNode(pointer, value) });
    else ledger.withdraw(path);
    wanted.delete(pointer);
  }
  ledger.writeAll(updates);
  if (wanted.size === 0) return;

  const overrides = resource.list(...OVERRIDES);
  const found = overrides.findIndex((entry) => textIn(entry, 'clusterName') === cluster);
  const entry = [...OVERRIDES, found < 0 ? overrides.length : found];
  if (found < 0) resource.set(entry, { clusterName: cluster });
  const list = [...entry, 'clusterOverrides'];
  const end = resource.list(...list).length;
  const added = [...wanted].map(([pointer, value]) => patchNode(pointer, value));
  ledger.writeAll(added.map((value, number) => ({ path: [...list, end + number], value })));
}

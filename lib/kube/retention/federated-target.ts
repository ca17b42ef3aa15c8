/** KubeFed's wrappers: `Federated<Kind>` objects that carry a template, and patches to it for each cluster. */
import { ANNOTATIONS, memoized, type Resource } from '../../krm';
import {
  entriesOf,
  equal,
  getIn,
  isTrue,
  itemsOf,
  Mapping,
  type Node,
  type Path,
  pointerTokens,
  startsWith,
  textIn,
} from '../../yaml';
import { isKeptForKind } from './kubefed-retention';
import { PathSet } from './path-set';
import { isCoveredBySwitch, type Rule } from './rule';
import { RULES } from './rules';
import type { Target } from './target';

export const TEMPLATE: Path = ['spec', 'template'];
export const OVERRIDES: Path = ['spec', 'overrides'];

const ALWAYS_KEPT: readonly Path[] = [ANNOTATIONS, ['metadata', 'finalizers']];

export interface Patch {
  readonly cluster: string;
  /** A JSON Pointer into the template. */
  readonly pointer: string;
  readonly node: Node;
  /** Where the patch stands in the wrapper. */
  readonly path: Path;
}

export function patchesOf(wrapper: Resource): Patch[] {
  return wrapper.list(...OVERRIDES).flatMap((override, entry) =>
    itemsOf(getIn(override, ['clusterOverrides'])).map((node, position) => ({
      cluster: textIn(override, 'clusterName') ?? '',
      pointer: textIn(node, 'path') ?? '',
      node,
      path: [...OVERRIDES, entry, 'clusterOverrides', position],
    })),
  );
}

/** A patch may bring all of `metadata`, all annotations, or one. */
function annotationsAddedBy({ pointer, node }: Patch): [string, Node][] {
  const value = getIn(node, ['value']);
  const [field, map, key] = pointerTokens(pointer);
  if (!value || field !== 'metadata' || textIn(node, 'op') === 'remove') return [];
  if (map === undefined) return entriesOf(getIn(value, ['annotations']));
  if (map !== 'annotations') return [];
  return key === undefined ? entriesOf(value) : [[key, value]];
}

/** KubeFed discards a template's annotations, so only these reach the cluster, or without `cluster` some cluster. */
export function deliveredAnnotations(wrapper: Resource, cluster?: string): [string, Node][] {
  const patches = patchesOf(wrapper).filter((patch) => cluster === undefined || patch.cluster === cluster);
  return patches.flatMap(annotationsAddedBy);
}

function clustersOf(patches: readonly Patch[]): string[] {
  return [...new Set(patches.map(({ cluster }) => cluster))];
}

export class FederatedTarget implements Target {
  readonly root = TEMPLATE;
  readonly wrapper: Resource;
  readonly replacingApplier = 'KubeFed';
  /** Asked for once per field, so it is worked out once for each version of the wrapper. */
  private readonly usersPatchesIn = memoized<Mapping, Patch[]>(() =>
    patchesOf(this.wrapper).filter(({ path }) => !this.retained().covers(path)),
  );

  constructor(
    readonly resource: Resource,
    readonly manifest: Resource,
    readonly retained: () => PathSet,
  ) {
    this.wrapper = resource;
  }

  get clusters(): string[] {
    return this.wrapper.list('spec', 'placement', 'clusters').flatMap((cluster) => textIn(cluster, 'name') ?? []);
  }

  private get usersPatches(): Patch[] {
    return this.usersPatchesIn(this.wrapper.node);
  }

  /** Retained values go into the overrides, never into the template. */
  isRetained(): boolean {
    return false;
  }

  get droppedAnnotations(): Node | undefined {
    return this.wrapper.get(...TEMPLATE, ...ANNOTATIONS);
  }

  annotationsIn(cluster?: string, live?: Resource): Node {
    // One that was put on the live object by other means stays there, since KubeFed keeps live annotations.
    const arrived = entriesOf(this.droppedAnnotations).filter(([key, value]) =>
      equal(live?.get(...ANNOTATIONS, key), value),
    );
    return Mapping.of([...arrived, ...deliveredAnnotations(this.wrapper, cluster)]);
  }

  clustersPatching(path: Path): string[] {
    // Removing a list element moves the ones after it, so any patch inside that list is affected.
    const isElement = typeof path.at(-1) === 'number';
    const affected = new PathSet([isElement ? path.slice(0, -1) : path]);
    return clustersOf(this.usersPatches.filter(({ pointer }) => affected.covers(pointerTokens(pointer))));
  }

  /** The clusters in which a patch, the user's or ours, has the last word on this field. */
  clustersOverriding(path: Path): string[] {
    const field = new PathSet([path]);
    return clustersOf(patchesOf(this.wrapper).filter(({ pointer }) => field.overlaps(pointerTokens(pointer))));
  }

  switchFor({ kubefedSwitch }: Rule): Path | undefined {
    return kubefedSwitch && ['spec', kubefedSwitch.key];
  }

  isSwitchedOn(rule: Rule): boolean {
    const field = this.switchFor(rule);
    return field !== undefined && isTrue(this.wrapper.get(...field));
  }

  /** Whether KubeFed takes this field over from the live object without being given a patch. */
  keepsLiveValue(path: Path, live: Resource, cluster: string): boolean {
    if (ALWAYS_KEPT.some((kept) => startsWith(path, kept))) return true;
    const isCovered = RULES.some((rule) => isCoveredBySwitch(rule, path) && this.isSwitchedOn(rule));
    if (!isCovered && !isKeptForKind(path, this.manifest, live)) return false;
    // Overrides come last, so the user's patch undoes what KubeFed has kept.
    const field = new PathSet([path]);
    return !this.usersPatches.some(
      (patch) => patch.cluster === cluster && field.overlaps(pointerTokens(patch.pointer)),
    );
  }
}

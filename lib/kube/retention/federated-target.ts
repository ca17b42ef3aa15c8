/** KubeFed's wrappers: `Federated<Kind>` objects that carry a template, and patches to it for each cluster. */
import { ANNOTATIONS, type Resource } from '../../krm';
import {
  entriesOf,
  formatPath,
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
import { formatPattern } from '../field-pattern';
import { PathSet } from './path-set';
import type { Rule } from './rule';
import { RULES } from './rules';
import type { Target } from './target';

export const TEMPLATE: Path = ['spec', 'template'];
export const OVERRIDES: Path = ['spec', 'overrides'];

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

export class FederatedTarget implements Target {
  readonly root = TEMPLATE;
  readonly wrapper: Resource;
  readonly replacingApplier = 'KubeFed';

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

  /** Retained values go into the overrides, never into the template. */
  isRetained(): boolean {
    return false;
  }

  annotationsIn(cluster?: string): Node {
    const patches = patchesOf(this.wrapper).filter((patch) => cluster === undefined || patch.cluster === cluster);
    const own = entriesOf(this.wrapper.get(...TEMPLATE, ...ANNOTATIONS));
    return Mapping.of([...own, ...patches.flatMap(annotationsAddedBy)]);
  }

  clusterPatching(path: Path): string | undefined {
    // Removing a list element moves the ones after it, so any patch inside that list is affected.
    const isElement = typeof path.at(-1) === 'number';
    const affected = new PathSet([isElement ? path.slice(0, -1) : path]);
    const usersPatches = patchesOf(this.wrapper).filter((patch) => !this.retained().covers(patch.path));
    return usersPatches.find((patch) => affected.covers(pointerTokens(patch.pointer)))?.cluster;
  }

  switchFor({ kubefedSwitch }: Rule): Path | undefined {
    return kubefedSwitch === undefined ? undefined : ['spec', kubefedSwitch];
  }

  /** Whether KubeFed takes this field over from the live object without being given a patch. */
  keepsLiveValue(path: Path): boolean {
    const isSwitchedOn = (rule: Rule): boolean => {
      const field = this.switchFor(rule);
      return field !== undefined && isTrue(this.wrapper.get(...field));
    };
    const kept = RULES.filter(isSwitchedOn).flatMap(({ fields }) => Object.values(fields).flat());
    return startsWith(path, ANNOTATIONS) || kept.some((pattern) => formatPattern(pattern) === formatPath(path));
  }
}

import { ANNOTATIONS, once, type Resource } from '../../../krm';
import {
  entriesOf,
  equal,
  getIn,
  Mapping,
  type Node,
  type Path,
  pointerTokens,
  Sequence,
  startsWith,
  textIn,
} from '../../../yaml';
import { PathSet } from '../path-set';
import type { RetainedFields } from '../retained-fields';
import type { LiveObject, LiveValue, Template } from '../target';
import { isKeptByKubefed, RETAIN_REPLICAS } from './kept-fields';
import { annotationsAddedBy, type ClusterOverride, OVERRIDES, overridesOf, TEMPLATE } from './overrides';
import { overridesFor, writeOverrides } from './retain';

function clustersOf(overrides: readonly ClusterOverride[]): string[] {
  return [...new Set(overrides.map(({ cluster }) => cluster))];
}

/** Those that reach this field, or something in or around it. */
function touching(path: Path, overrides: readonly ClusterOverride[]): ClusterOverride[] {
  const field = new PathSet([path]);
  return overrides.filter(({ pointer }) => field.overlaps(pointerTokens(pointer)));
}

export class FederatedTemplate implements Template {
  readonly applier = 'KubeFed';
  readonly overrides = OVERRIDES;
  readonly replicasSwitch = RETAIN_REPLICAS;
  /** Asked for once per field, and first before the wrapper is edited. */
  private readonly usersOverrides = once(() =>
    overridesOf(this.wrapper).filter(({ path }) => !this.retained().earlier.covers(path)),
  );

  constructor(
    private readonly wrapper: Resource,
    private readonly manifest: Resource,
    private readonly retained: () => RetainedFields,
  ) {}

  get clusters(): string[] {
    return this.wrapper.list('spec', 'placement', 'clusters').flatMap((cluster) => textIn(cluster, 'name') ?? []);
  }

  get droppedAnnotations(): Node | undefined {
    return this.wrapper.nodeAt(...TEMPLATE, ...ANNOTATIONS);
  }

  annotationsIn(cluster?: string, live?: Resource): Node {
    // One that was put on the live object by other means stays there, since KubeFed keeps live annotations.
    const arrived = entriesOf(this.droppedAnnotations).filter(([key, value]) =>
      equal(live?.nodeAt(...ANNOTATIONS, key), value),
    );
    return Mapping.of([...arrived, ...overridesOf(this.wrapper, cluster).flatMap(annotationsAddedBy)]);
  }

  clustersPatching(path: Path): string[] {
    // Removing a list element moves the ones after it, so any patch inside that list is affected.
    const isElement = typeof path.at(-1) === 'number';
    const affected = new PathSet([isElement ? path.slice(0, -1) : path]);
    return clustersOf(this.usersOverrides().filter(({ pointer }) => affected.covers(pointerTokens(pointer))));
  }

  clustersOverriding(path: Path): string[] {
    return clustersOf(touching(path, overridesOf(this.wrapper)));
  }

  hasRetained(cluster: string, field: Path): boolean {
    const withoutPositions = (path: Path): Path => path.filter((step) => !/^\d+$/.test(String(step)));
    const ours = overridesOf(this.wrapper, cluster).filter(({ path }) => this.retained().earlier.covers(path));
    const patched = new PathSet(ours.map(({ pointer }) => withoutPositions(pointerTokens(pointer))));
    return patched.overlaps(withoutPositions(field));
  }

  retain({ cluster, live }: LiveObject, values: readonly LiveValue[]): string[] {
    const { wrapper, manifest } = this;
    const users = this.usersOverrides().filter((override) => override.cluster === cluster);
    // Overrides come last, so the user's undo what KubeFed has kept.
    const isKept = (path: Path): boolean =>
      isKeptByKubefed(path, wrapper, manifest, live) && touching(path, users).length === 0;
    const notKept = values.filter(({ path }) => !isKept(path));
    return writeOverrides(wrapper, this.retained(), cluster, overridesFor(manifest, notKept));
  }

  tidy(): void {
    if (!this.retained().withdrawn.some((path) => startsWith(path, OVERRIDES))) return;
    const empty = this.wrapper.list(...OVERRIDES).flatMap((entry, position) => {
      const overrides = getIn(entry, ['clusterOverrides']);
      return overrides instanceof Sequence && overrides.size === 0 ? [[...OVERRIDES, position]] : [];
    });
    this.wrapper.remove(...empty);
    this.wrapper.removeIfEmpty(OVERRIDES, { inside: ['spec'] });
  }
}

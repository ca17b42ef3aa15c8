/** A unit on one side of a change, with its place among the others. Nothing is built before it is asked for. */
import { Unbuildable } from '../../../lib/appliers/site';
import type { Unit, UnitKind } from '../../../lib/appliers/unit';
import { once, type Resource } from '../../../lib/krm';
import { inNamespace } from '../../../lib/kube/namespace';
import { idKey } from '../../../lib/kube/object-id';
import type { Care, Finder, Trace } from '../../../lib/repo';
import { type Built, Cluster, type Member } from './cluster';
import { type Side, unitKindOf } from './side';

/** What no syncer's object asks for, and where the search for those objects starts. */
export interface Root {
  readonly form: 'kustomization' | 'package' | 'folder' | 'stream';
  /** A kustomization's file, or else the folder. */
  readonly path: string;
  readonly unit: Unit;
}

/** The syncer's object that asks for a unit, and the unit that applies that object. */
interface Descent {
  readonly holder: Resource;
  readonly kind: UnitKind;
  readonly parent: FoundUnit;
}

interface Outcome {
  readonly objects: readonly Resource[];
  readonly fault: Unbuildable | undefined;
}

export class FoundUnit implements Member {
  readonly unit: Unit;
  readonly parent: FoundUnit | undefined;
  readonly holder: Resource | undefined;
  /** The cluster that it applies to, or '' for the root's. */
  readonly destination: string;
  /** Tells it from the others under its root. */
  readonly id: string;
  /** Undefined until they have been looked for. */
  children: FoundUnit[] | undefined;
  /** The objects that it has looked up so far, such as its source and its variables. */
  readonly referred = new Set<Resource>();

  readonly trace = once((): Promise<Trace> => this.traceWith(true));
  readonly build = once(() => this.attempt(true));
  /** A quicker build, for finding things in. */
  readonly skim = once(() => this.attempt(true, { skims: true }));

  readonly alone: Built = {
    files: once(async () => (await this.traceWith(false)).files),
    objects: once(async () => (await this.attempt(false, { skims: true })).objects),
  };

  private constructor(
    readonly side: Side,
    readonly root: Root,
    private readonly cluster: Cluster,
    readonly descent?: Descent,
  ) {
    this.unit = descent ? descent.kind.unitOf(descent.holder) : root.unit;
    this.parent = descent?.parent;
    this.holder = descent?.holder;
    const home = this.parent?.destination ?? '';
    this.destination = this.unit.cluster ?? home;
    this.id = this.holder ? `${home}\0${idKey(this.holder)}` : '';
  }

  static atRoot(side: Side, root: Root): FoundUnit {
    return new FoundUnit(side, root, new Cluster(side, root.path));
  }

  /** The file of its holder, or the root's path. */
  get file(): string | undefined {
    return this.holder ? this.holder.location.path : this.root.path;
  }

  /** From its parent up to its root. */
  get ancestors(): FoundUnit[] {
    return this.parent ? [this.parent, ...this.parent.ancestors] : [];
  }

  get descendants(): FoundUnit[] {
    return this.children?.flatMap((child) => [child, ...child.descendants]) ?? [];
  }

  private finder(asksNeighbours: boolean): Finder {
    const find = this.cluster.finderFor(this, { asksNeighbours });
    return async (...wanted) => {
      const found = await find(...wanted);
      if (found) this.referred.add(found);
      return found;
    };
  }

  private traceWith(asksNeighbours: boolean): Promise<Trace> {
    const subject = { place: `${this.root.path}\0${this.id}`, holder: this.holder };
    return this.side.trace((site) => this.unit.build(site), this.finder(asksNeighbours), subject);
  }

  private async attempt(asksNeighbours: boolean, care: Care = {}): Promise<Outcome> {
    try {
      const objects = await this.side.build((site) => this.unit.build(site), this.finder(asksNeighbours), care);
      return { objects, fault: undefined };
    } catch (error) {
      if (error instanceof Unbuildable) return { objects: [], fault: error };
      throw error;
    }
  }

  async files(): Promise<ReadonlySet<string>> {
    return (await this.trace()).files;
  }

  /** Its build. If it has none, the objects as its files have them, which is enough to find the units in it. */
  readonly objects = once(async (): Promise<readonly Resource[]> => {
    const { objects, fault } = await this.skim();
    return fault ? [...(await this.files())].flatMap((file) => this.side.objectsIn(file)) : objects;
  });

  /** The unit that an object of this one asks for, if it is a syncer's. */
  childFor(object: Resource): FoundUnit | undefined {
    const kind = object.name === '' ? undefined : unitKindOf(object);
    if (!kind) return undefined;
    const { defaultNamespace } = this.unit;
    const holder = object.namespace === '' && defaultNamespace !== '' ? inNamespace(object, defaultNamespace) : object;
    return new FoundUnit(this.side, this.root, this.cluster, { holder, kind, parent: this });
  }

  /** Takes those that its cluster does not have yet. The first unit of a cluster mostly applies its own holder. */
  adopt(candidates: readonly FoundUnit[]): FoundUnit[] {
    const adopted = candidates.filter((candidate) => this.cluster.add(candidate));
    this.children = [...(this.children ?? []), ...adopted];
    return adopted;
  }
}

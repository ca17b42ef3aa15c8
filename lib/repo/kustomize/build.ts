/**
 * Reads off what a kustomization would build: which objects, under which names, and which of their fields its patches
 * touch. This is no kustomize. It fetches and runs nothing, and what it cannot read off becomes a doubt.
 */
import { memoized, type Resource } from '../../krm';
import { itemsOf, textIn } from '../../yaml';
import { type BuildItem, fromFile, withDoubt } from './build-item';
import type { Build } from '../../kube/deployment';
import { isRemote, type Kustomizations } from './graph';
import type { Kustomization, Link } from './kustomization';
import { applyBuildMetadata } from './marks';
import { followRenamedWorkloads } from './scale-targets';
import { soleTarget } from './suggestion';
import { type Layers, transform } from './transform';

interface Accumulation {
  readonly objects: readonly BuildItem[];
  /** Sources of further objects that are out of sight. */
  readonly unseen: readonly string[];
}

const NOTHING: Accumulation = { objects: [], unseen: [] };

function joined(parts: readonly Accumulation[]): Accumulation {
  return {
    objects: parts.flatMap(({ objects }) => objects),
    unseen: [...new Set(parts.flatMap(({ unseen }) => unseen))],
  };
}

function doubted({ objects, unseen }: Accumulation, doubt: string): Accumulation {
  return { objects: objects.map((object) => withDoubt(object, doubt)), unseen };
}

function outOfSight(what: string): Accumulation {
  return { objects: [], unseen: [what] };
}

function generatedOutOfSight(kustomization: Kustomization): Accumulation {
  const charts = itemsOf(kustomization.get('helmCharts')).map((chart) => `the chart ${textIn(chart, 'name') ?? ''}`);
  const plugins = kustomization.texts('generators').length > 0 ? ['the output of a generator plugin'] : [];
  return { objects: [], unseen: [...charts, ...plugins] };
}

export class Builder {
  /** A base is built once, however many overlays include it. */
  private readonly base = memoized((kustomization: Kustomization) => this.run(kustomization, NOTHING));
  private readonly underWay = new Set<Kustomization>();

  constructor(
    private readonly kustomizations: Kustomizations,
    /** Undefined for a file that is missing or does not parse. */
    private readonly objectsIn: (path: string) => readonly Resource[] | undefined,
  ) {}

  build(root: Kustomization): { objects: readonly BuildItem[]; build: Build } {
    // A syncer builds the kustomization in the folder that it names, if there is one.
    const synced = root.sync && this.kustomizations.in(root.folder);
    const gathered = synced ? this.withComponents(root, this.gather(synced, NOTHING)) : this.gather(root, NOTHING);
    const transformed = this.transform(synced ? [synced, root] : [root], gathered).objects;
    const objects = followRenamedWorkloads(applyBuildMetadata(synced ?? root, transformed));
    const build: Build = {
      holder: root.holder,
      folder: root.folder,
      sync: root.sync,
      unseen: gathered.unseen,
      // The root's own patches run before its other steps, so they meet each object as it was gathered.
      patchTargetOf: (member) =>
        soleTarget(
          gathered.objects,
          objects.findIndex(({ built }) => built === member.built),
        ),
    };
    return { objects, build };
  }

  /** A base starts from nothing. A component starts from what its includer has gathered, and changes that too. */
  private run(kustomization: Kustomization, earlier: Accumulation): Accumulation {
    if (this.underWay.has(kustomization)) return joined([earlier, outOfSight(kustomization.describe('a cycle'))]);
    this.underWay.add(kustomization);
    const built = this.transform([kustomization], this.gather(kustomization, earlier));
    this.underWay.delete(kustomization);
    return built;
  }

  private transform(layers: Layers, gathered: Accumulation): Accumulation {
    const unreadable = layers.find(({ isUnreadable }) => isUnreadable);
    if (unreadable) return doubted(gathered, unreadable.describe('the unreadable text'));
    const objects = transform(layers, gathered.objects, (folder) => this.kustomizations.in(folder));
    return { ...gathered, objects };
  }

  private gather(kustomization: Kustomization, earlier: Accumulation): Accumulation {
    const own = kustomization.resources.map((link) => this.load(kustomization, link));
    // Most words of an unreadable kustomization are no paths at all.
    const found = kustomization.isUnreadable ? own.map(({ objects }) => ({ objects, unseen: [] })) : own;
    return this.withComponents(kustomization, joined([earlier, ...found, generatedOutOfSight(kustomization)]));
  }

  private withComponents(kustomization: Kustomization, earlier: Accumulation): Accumulation {
    return kustomization.components.reduce((gathered, link) => {
      const component = isRemote(link) ? undefined : this.kustomizations.in(link.path);
      if (component) return this.run(component, gathered);
      const withItsObjects = joined([gathered, this.load(kustomization, link)]);
      return doubted(withItsObjects, kustomization.describe(`the component ${link.written}`));
    }, earlier);
  }

  private load(kustomization: Kustomization, link: Link): Accumulation {
    const twin = this.kustomizations.localTwinOf(link);
    if (twin) return doubted(this.base(twin), kustomization.describe(`the remote base ${link.written}`));
    if (isRemote(link)) return outOfSight(link.written);
    const objects = this.objectsIn(link.path);
    if (objects) return { objects: objects.filter(({ isObject }) => isObject).map(fromFile), unseen: [] };
    const base = this.kustomizations.in(link.path);
    return base ? this.base(base) : outOfSight(link.written);
  }
}

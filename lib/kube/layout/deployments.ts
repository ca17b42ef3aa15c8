/** Works out where each object goes. It reads the objects as they are now, so each run of a function has its own. */
import { posix } from 'node:path';
import { groupBy, once, Resource } from '../../krm';
import { KnownKinds } from '../kinds';
import { type Appearance, Deployment, type Placed } from './deployment';
import { Builder } from './kustomize/build';
import type { Kustomization } from './kustomize/kustomization';
import type { Layout } from './layout';

const NO_REFERENCES: Placed['references'] = [];

export class Deployments {
  private readonly builder: Builder;
  private readonly builds = new Map<Kustomization, Deployment>();
  private readonly kinds = once(() => new KnownKinds(this.objects));

  /** The root packages, and under undefined the plain files: those in no package and no kustomization. */
  private readonly unbuilt = once(() => {
    const { layout } = this;
    const isPlaced = (object: Resource): boolean =>
      layout.rootPackageOf(object) !== undefined || !layout.isInKustomization(object);
    const groups = groupBy(this.objects.filter(isPlaced), (object) => layout.rootPackageOf(object));
    return new Map([...groups].map(([folder, objects]) => [folder, this.appliedAsFiles(folder, objects)]));
  });

  constructor(
    private readonly layout: Layout,
    /** The objects that the function was given. */
    private readonly objects: readonly Resource[],
  ) {
    this.builder = new Builder(layout.kustomizations, (path) => layout.objectsIn(path));
  }

  /** The object in each deployment that includes its file, kustomize's first. */
  of(resource: Resource): readonly Appearance[] {
    const applied = this.unbuilt().get(this.layout.rootPackageOf(resource))?.appearancesOf(resource) ?? [];
    const built = this.builtOf(resource);
    return built.length === 0 ? applied : [...built, ...applied];
  }

  /** The object in each kustomize build that includes its file. */
  builtOf(resource: Resource): readonly Appearance[] {
    const { layout } = this;
    const path = layout.isInKustomization(resource) ? layout.pathOf(resource) : undefined;
    if (path === undefined) return [];
    return layout.kustomizations.rootsIncluding(path).flatMap((root) => this.buildOf(root).appearancesOf(resource));
  }

  /** The objects from outside the input that the input's own kustomizations deploy, as when given an overlay alone. */
  broughtIn(holds: (path: string) => boolean): Appearance[] {
    const { kustomizations } = this.layout;
    const roots = kustomizations
      .all()
      .filter(({ path }) => holds(path))
      .flatMap((each) => kustomizations.rootsAt(each));
    const members = roots.flatMap((root) => this.buildOf(root).members);
    return members.filter(({ resource }) => !this.layout.isItem(resource));
  }

  private buildOf(root: Kustomization): Deployment {
    const known = this.builds.get(root);
    if (known) return known;
    const { files } = this.layout;
    const { objects, unseen } = this.builder.build(root);
    const folder = files.show(root.folder);
    const build = {
      holder: root.holder,
      folder: root.isSyncer && root.patchesOrRenames ? undefined : folder,
      namespace: root.isSyncer ? root.namespace : undefined,
      unseen,
    };
    const name = root.isSyncer
      ? `${folder} (${root.holder.toString()})`
      : posix.join(folder, posix.basename(root.path));
    const deployment = new Deployment(name, objects, (resource) => this.layout.pathOf(resource), build);
    this.builds.set(root, deployment);
    return deployment;
  }

  private appliedAsFiles(packageFolder: string | undefined, objects: readonly Resource[]): Deployment {
    const { layout } = this;
    const name =
      packageFolder === undefined
        ? 'these files'
        : `the package of ${layout.files.show(posix.join(packageFolder, 'Kptfile'))}`;
    const placed = objects.flatMap((resource) =>
      this.inItsNamespaces(resource).map((built) => ({ resource, built, references: NO_REFERENCES })),
    );
    return new Deployment(name, placed, (resource) => layout.pathOf(resource));
  }

  private inItsNamespaces(resource: Resource): Resource[] {
    const namespaces = this.layout.folderNamespacesOf(resource);
    if (namespaces.length === 0 || this.kinds().isNamespaced(resource) === false) return [resource];
    return namespaces.map((namespace) => {
      const built = new Resource(resource.node, () => resource.location);
      built.set(['metadata', 'namespace'], namespace);
      return built;
    });
  }
}

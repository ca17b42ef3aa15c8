/** Works out where each object goes. It reads the objects as they are now, so each run of a function has its own. */
import { posix } from 'node:path';
import { groupBy, memoized, once, type Resource } from '../../krm';
import { KnownKinds } from '../../kube/kinds';
import { inNamespace } from '../../kube/namespace';
import type { Destinations } from '../../kube/placement';
import { type Variant, Deployment, type BuiltObject } from '../../kube/deployment';
import { Builder } from '../kustomize/build';
import type { Kustomization } from '../kustomize/kustomization';
import type { Layout } from './layout';
import { linkedFoldersOf, objectsAppliedFrom } from './linked';
import { twinTest } from './neighbours';

const NO_REFERENCES: BuiltObject['references'] = [];

/**
 * Which method to ask where an object goes:
 *
 * | Method       | kustomize builds | Its root package, or the plain files | Builds whose patch deletes it |
 * | ------------ | ---------------- | ------------------------------------ | ----------------------------- |
 * | `of`         | yes              | yes                                  | yes                           |
 * | `arrivalsOf` | yes              | yes                                  | no                            |
 * | `appliedOf`  | yes              | only if it arrives in no build       | no                            |
 * | `builtOf`    | yes              | no                                   | yes                           |
 *
 * A package or folder that links to the object's file counts like its own root package.
 *
 * None of them covers the folders without a kustomization that a syncer takes. `syncedOf` gives those, and only those.
 */
export class Deployments implements Destinations {
  private readonly builder: Builder;
  private readonly kinds = once(() => new KnownKinds(this.objects));

  /** The root packages, and under undefined the plain files: those in no package and no kustomization. */
  private readonly unbuilt = once(() => {
    const { layout } = this;
    const isPlaced = (object: Resource): boolean =>
      layout.rootPackageOf(object) !== undefined || !layout.isInKustomization(object);
    const groups = groupBy(this.objects.filter(isPlaced), (object) => layout.rootPackageOf(object));
    const deploymentOf = (folder: string | undefined, objects: readonly Resource[]): Deployment =>
      this.appliedAsFiles(this.nameOfPackage(folder) ?? 'these files', objects, twinTest(layout));
    return new Map([...groups].map(([folder, objects]) => [folder, deploymentOf(folder, objects)]));
  });

  constructor(
    private readonly layout: Layout,
    /** The objects that the function was given. */
    private readonly objects: readonly Resource[],
  ) {
    this.builder = new Builder(layout.kustomizations, (path) => layout.objectsIn(path));
  }

  /** The object in every deployment that includes its file, even one that then deletes it. The builds come first. */
  of(resource: Resource): readonly Variant[] {
    const applied = this.unbuilt().get(this.layout.rootPackageOf(resource))?.variantsOf(resource) ?? [];
    const built = this.builtOf(resource);
    const linked = linkedFoldersOf(this.layout, resource).flatMap((folder) =>
      this.linkedFrom(folder).variantsOf(resource),
    );
    return built.length + linked.length === 0 ? applied : [...built, ...applied, ...linked];
  }

  arrivalsOf(resource: Resource): Variant[] {
    return this.of(resource).filter(({ isDeleted }) => !isDeleted);
  }

  appliedOf(resource: Resource): Variant[] {
    const arrivals = this.arrivalsOf(resource);
    const built = arrivals.filter(({ deployment }) => deployment.build);
    return built.length > 0 ? built : arrivals;
  }

  /**
   * The object in each folder without a kustomization that a syncer takes. Finding those means reading every manifest of
   * the repository, so ask only when the answer matters, as before a removal.
   */
  syncedOf(resource: Resource): Variant[] {
    const path = this.layout.pathOf(resource);
    const roots = path === undefined ? [] : this.layout.kustomizations.plainFoldersIncluding(path);
    return roots.flatMap((root) => this.buildOf(root).variantsOf(resource));
  }

  /** The object in each kustomize build that includes its file, even one that then deletes it. */
  builtOf(resource: Resource): readonly Variant[] {
    const { layout } = this;
    const path = layout.isInKustomization(resource) ? layout.pathOf(resource) : undefined;
    if (path === undefined) return [];
    return layout.kustomizations.rootsIncluding(path).flatMap((root) => this.buildOf(root).variantsOf(resource));
  }

  /**
   * The objects that are no items, in the builds of the input's own kustomizations, as when an overlay is given without
   * its base. A kustomization that is only built as part of another gives none; `arrivalsFrom` follows those too.
   * @param holds Whether a file is part of the input.
   */
  broughtIn(holds: (path: string) => boolean): Variant[] {
    const { kustomizations } = this.layout;
    const roots = kustomizations.among(holds).flatMap((each) => kustomizations.rootsAt(each));
    const members = roots.flatMap((root) => this.buildOf(root).members);
    return members.filter(({ resource }) => !this.layout.isItem(resource));
  }

  private readonly buildOf = memoized((root: Kustomization): Deployment => {
    const { layout } = this;
    const folder = layout.files.show(root.folder);
    const { objects, build } = this.builder.build(root);
    const name = root.sync ? `${folder} (${root.holder.toString()})` : posix.join(folder, posix.basename(root.path));
    return new Deployment(name, objects, layout, build);
  });

  private readonly linkedFrom = memoized((folder: string): Deployment => {
    const { layout } = this;
    const name = this.nameOfPackage(layout.rootPackageAround(folder)) ?? `the folder ${layout.files.show(folder)}`;
    return this.appliedAsFiles(name, objectsAppliedFrom(layout, folder));
  });

  private nameOfPackage(folder: string | undefined): string | undefined {
    return folder === undefined ? undefined : `the package of ${this.layout.files.show(posix.join(folder, 'Kptfile'))}`;
  }

  private appliedAsFiles(
    name: string,
    objects: readonly Resource[],
    mayMeanAnother?: ReturnType<typeof twinTest>,
  ): Deployment {
    const { layout } = this;
    const placed = objects.flatMap((resource) =>
      this.inItsNamespaces(resource).map((built) => ({ resource, built, references: NO_REFERENCES })),
    );
    const { pathOf, definitionsOf } = layout;
    return new Deployment(name, placed, { pathOf, definitionsOf, mayMeanAnother });
  }

  /** In a Config Sync hierarchy, one copy for each namespace that its folder reaches. Otherwise the object itself. */
  private inItsNamespaces(resource: Resource): Resource[] {
    const namespaces = this.layout.folderNamespacesOf(resource);
    if (namespaces.length === 0 || this.kinds().isNamespaced(resource) === false) return [resource];
    return namespaces.map((namespace) => inNamespace(resource, namespace));
  }
}

/** What the files of some items are. It is worked out once, before any function runs. */
import { posix } from 'node:path';
import { groupBy, memoized, once, type Resource, type Result } from '../../krm';
import { holdsInventory } from '../../kube/inventory/inventory';
import { isCrd, kindDefinedBy } from '../../kube/kinds';
import type { FileFacts } from '../../kube/placement';
import type { DefinitionFinder } from '../../kube/schemas';
import { Hierarchies } from './config-sync';
import { type Files, type PackageFinder, rootPackageFinder } from './files';
import { ItemFiles, mayGiveRoles } from './item-files';
import { Kustomizations } from '../kustomize/graph';
import { messages } from './messages';
import { MANIFEST, type Role, roleByContent, roleByPath } from './roles';

type PathOf = (resource: Resource) => string | undefined;

export class Layout implements FileFacts {
  readonly files: Files;
  /** Only the items that are no plain manifests. */
  private readonly roles = new Map<Resource, Role>();
  private readonly hierarchies: Hierarchies;
  private readonly byPath = once(() => groupBy(this.items, this.pathOf));
  private readonly packageFolders = once(() => {
    const kptfiles = this.items.filter((item) => item.isKptfile);
    return new Set(kptfiles.flatMap((kptfile) => this.pathOf(kptfile) ?? []).map((path) => posix.dirname(path)));
  });
  private readonly rootAmongItems = rootPackageFinder((folder) => this.packageFolders().has(folder));
  /** This one also finds a package whose Kptfile is not among the items. */
  private readonly rootAmongFiles: PackageFinder;

  constructor(
    private readonly items: readonly Resource[],
    readonly kustomizations: Kustomizations,
    /** An object's file, as `kustomizations.files` knows it. Undefined when the caller does not say. */
    readonly pathOf: PathOf,
    /** False if no path can give a file a role, which spares working out the paths. */
    private readonly pathsMatter = true,
  ) {
    this.files = kustomizations.files;
    this.hierarchies = new Hierarchies(this.files);
    const hasKptfile = (folder: string): boolean => this.files.exists(posix.join(folder, 'Kptfile'));
    this.rootAmongFiles = rootPackageFinder(hasKptfile, this.files.top);
    for (const item of items) {
      const role = this.roles.has(item) ? undefined : roleByContent(item);
      if (role) this.assign(this.inSameFile(item), role);
    }
    if (!pathsMatter) return;
    for (const [path, inFile] of this.byPath()) {
      const role = path === undefined ? undefined : roleByPath(kustomizations, path);
      if (role) this.assign(inFile, role);
    }
  }

  /** For a ResourceList, which is all there is to see. */
  static ofItems(items: readonly Resource[]): Layout {
    const kustomizations = new Kustomizations(new ItemFiles(items));
    const pathsMatter = items.some(mayGiveRoles);
    return new Layout(items, kustomizations, ({ location }) => location.path, pathsMatter);
  }

  private assign(items: readonly Resource[], role: Role): void {
    for (const item of items) this.roles.set(item, role);
  }

  private inSameFile(item: Resource): readonly Resource[] {
    const path = this.pathOf(item);
    return path === undefined ? [item] : (this.byPath().get(path) ?? [item]);
  }

  roleOf(resource: Resource): Role {
    return this.roles.get(resource) ?? MANIFEST;
  }

  holdsObjects(resource: Resource): boolean {
    return this.roleOf(resource).holdsObjects;
  }

  /** Whether `.truceignore` hides the object's file. The object need be no item. */
  isHidden(resource: Resource): boolean {
    const path = this.pathsMatter ? this.pathOf(resource) : undefined;
    return path !== undefined && this.files.isHidden(path);
  }

  /** The items whose files are never edited. */
  get untouchable(): Resource[] {
    return [...this.roles.keys()];
  }

  /** What is wrong with the files, whatever the function. */
  get warnings(): Result[] {
    const withPlaceholders = this.untouchable.filter((item) => this.roleOf(item).name === 'placeholders');
    const onePerFile = withPlaceholders.filter((item) => this.inSameFile(item)[0] === item);
    return onePerFile.map((item) => messages.result('placeholders', { resource: item, example: '{{NAME}}' }));
  }

  isItem(resource: Resource): boolean {
    return this.byPath().get(this.pathOf(resource))?.includes(resource) ?? false;
  }

  /** The objects of any file: the items themselves, with their edits, if it is one of theirs. */
  objectsIn(path: string): readonly Resource[] | undefined {
    const items = this.byPath().get(path);
    if (items) return items;
    const content = this.files.read(path);
    return content?.documents ? content.resources : undefined;
  }

  objectsAround(resource: Resource, group: string, namespace: string): readonly Resource[] {
    const path = this.pathOf(resource);
    if (path === undefined) return [];
    return this.searches(group)(this.rootAmongFiles(posix.dirname(path))).get(namespace) ?? [];
  }

  /** The ResourceGroup or Kptfile that holds the inventory of the object's root package, whether or not it is an item. */
  inventoriesAround(resource: Resource): Resource[] {
    const path = this.pathOf(resource);
    const root = path === undefined ? undefined : this.rootAmongFiles(posix.dirname(path));
    return root === undefined ? [] : [...this.searches('kpt.dev')(root).values()].flat().filter(holdsInventory);
  }

  /** Every step of a render has the same layout, so a package is searched once for each group. */
  private readonly searches = memoized((group: string) =>
    memoized((root: string | undefined) => groupBy(this.search(group, root), ({ namespace }) => namespace)),
  );

  private search(group: string, root: string | undefined): Resource[] {
    const { files, kustomizations } = this;
    const isInNoPackage = (path: string): boolean => this.rootAmongFiles(posix.dirname(path)) === undefined;
    const paths = root === undefined ? files.mayHoldGroups([group]).filter(isInNoPackage) : files.below(root);
    return paths.flatMap((path) => {
      const objects = this.objectsIn(path)?.filter((object) => object.group === group) ?? [];
      return objects.length > 0 && (roleByPath(kustomizations, path)?.holdsObjects ?? true) ? objects : [];
    });
  }

  /** The CRDs of an object's kind, among the items and in any file that can be seen. */
  readonly definitionsOf: DefinitionFinder = ({ group, kind }) =>
    this.definitions(kind).filter((crd) => kindDefinedBy(crd).group === group);

  private readonly definitions = memoized((kind: string) => {
    const inFiles = this.files.mayDefine(kind).flatMap((path) => this.objectsIn(path) ?? []);
    return [...new Set([...this.items, ...inFiles])].filter((each) => isCrd(each) && kindDefinedBy(each).kind === kind);
  });

  /** The outermost package at or above a folder, whether or not its Kptfile is an item. */
  rootPackageAround(folder: string): string | undefined {
    return this.rootAmongFiles(folder);
  }

  isInKustomization(resource: Resource): boolean {
    const path = this.kustomizations.hasAny() ? this.pathOf(resource) : undefined;
    return path !== undefined && this.kustomizations.isListedAsResource(path);
  }

  rootPackageOf(resource: Resource): string | undefined {
    const path = this.packageFolders().size > 0 ? this.pathOf(resource) : undefined;
    return path === undefined ? undefined : this.rootAmongItems(posix.dirname(path));
  }

  /** Whether the object is under `namespaces/` in one of Config Sync's hierarchical repositories. */
  isInHierarchy(resource: Resource): boolean {
    const path = this.pathOf(resource);
    return path !== undefined && this.hierarchies.namespacesOf(path).length > 0;
  }

  folderNamespacesOf(resource: Resource): readonly string[] {
    const path = resource.namespace === '' && resource.isObject ? this.pathOf(resource) : undefined;
    return path === undefined ? [] : this.hierarchies.namespacesOf(path);
  }
}

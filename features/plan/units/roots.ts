/** What a plan starts from: kustomizations that no other includes, and the packages and folders with syncers' objects. */
import { basename, dirname, join } from 'node:path';
import { kptRules } from '../../../lib/appliers/kpt';
import { fileAt, KUSTOMIZATION_NAMES } from '../../../lib/appliers/source';
import type { Rules, Unit } from '../../../lib/appliers/unit';
import { UNKNOWN_RULES } from '../../../lib/appliers/unknown';
import { byText, groupBy, memoized } from '../../../lib/krm';
import { rootInventories } from '../../../lib/kube/inventory/inventory';
import { type Build, enclosingPackages, foldersUp, KPTFILE, listFolder, pathFrom, Workspace } from '../../../lib/repo';
import { applierOf } from '../../../lib/repo/kustomize/syncers';
import { chartOf } from '../../../lib/repo/layout/roles';
import type { Root } from './found-unit';
import { type RepositorySide, unitKindOf } from './side';

export type Sides = readonly [before: RepositorySide, after: RepositorySide];

export function plainUnit(folder: string | undefined, rules: Rules, build: Build): Unit {
  return { ...rules, folder, cluster: undefined, defaultNamespace: '', delay: undefined, dependencies: [], build };
}

const THIS_REPOSITORY = { url: undefined, revision: undefined, path: '.' };

/** `folder` counts from the top of the repository. */
export function kustomizationRoot(file: string, folder: string): Root {
  const build: Build = (site) => site.kustomize({ source: site.checkOut(THIS_REPOSITORY), folder, enablesHelm: true });
  return { form: 'kustomization', path: file, unit: plainUnit(folder, UNKNOWN_RULES, build) };
}

function filesBuild(paths: readonly string[]): Build {
  return (site) => {
    const source = site.checkOut(THIS_REPOSITORY);
    const files = paths.flatMap((path) => fileAt(source, path) ?? []);
    return Promise.resolve(files.flatMap((file) => site.objectsIn(file)).filter(({ isDeployable }) => isDeployable));
  };
}

/** Both sides of a change are asked, so that nothing counts as new or deleted because it has only changed its role. */
export class Roots {
  private readonly top: string;
  /** The folders whose kustomization no other includes, on at least one side. */
  private readonly outermost: readonly string[];

  /** Whether kpt applies the package, unless a syncer does. */
  private readonly hasInventory = memoized((root: string) =>
    this.sides.some(({ checkout, tree }) => {
      if (!tree.stat(join(root, KPTFILE))) return false;
      return rootInventories(new Workspace(checkout, listFolder(tree, root)).items).length > 0;
    }),
  );

  private readonly packageAround = memoized((folder: string) =>
    this.sides.flatMap(({ tree }) => enclosingPackages(tree, folder).slice(-1)).at(-1),
  );

  /** @param touched With these, it may leave out the kustomizations that have no part in a plan of their change. */
  constructor(
    private readonly sides: Sides,
    touched?: readonly string[],
  ) {
    this.top = sides[0].top;
    const paths = touched && [...touched.map((file) => this.scopeOf(file)), ...this.holderFiles()];
    const folders = new Set(sides.flatMap(({ kustomizations }) => kustomizations.foldersBuildingWith(paths)));
    this.outermost = [...folders].filter((folder) =>
      sides.some(({ kustomizations }) => kustomizations.isOutermost(folder)),
    );
  }

  /** What a change to the file bears on. A plan has to know who takes the other files of a changed package. */
  private scopeOf(file: string): string {
    const folder = dirname(file);
    return this.packageAround(folder) ?? (KUSTOMIZATION_NAMES.includes(basename(file)) ? folder : file);
  }

  private holderFiles(): string[] {
    return [...new Set(this.sides.flatMap((side) => [...side.holderFiles().keys()]))];
  }

  private kustomizationsOn({ kustomizations, files }: RepositorySide): Root[] {
    return this.outermost.flatMap((folder): Root | [] => {
      const path = kustomizations.in(folder)?.path;
      if (path === undefined || files.isHidden(path) || chartOf(files, path) !== undefined) return [];
      const inPackage = this.packageAround(folder);
      if (inPackage !== undefined && this.hasInventory(inPackage)) return [];
      return kustomizationRoot(path, pathFrom(this.top, folder));
    });
  }

  private isListed(file: string): boolean {
    const inPackage = this.packageAround(dirname(file));
    const isForKpt = (): boolean => inPackage !== undefined && this.hasInventory(inPackage);
    return this.sides.some(({ kustomizations }) => kustomizations.isListedAsResource(file)) && !isForKpt();
  }

  /** The files with syncers' objects that no kustomization takes, by their package or else their folder. */
  private looseHolders(): Map<string, string[]> {
    const hasHolder = (side: RepositorySide, file: string): boolean =>
      !side.files.isHidden(file) && side.objectsIn(file).some(unitKindOf);
    const loose = this.holderFiles().filter(
      (file) => !this.isListed(file) && this.sides.some((side) => hasHolder(side, file)),
    );
    return groupBy(loose.sort(byText), (file) => this.packageAround(dirname(file)) ?? dirname(file));
  }

  private looseOn({ tree }: RepositorySide, holders: ReadonlyMap<string, readonly string[]>): Root[] {
    return [...holders].flatMap(([folder, files]): Root | [] => {
      const isPackage = this.packageAround(folder) === folder;
      if (![...files, join(folder, KPTFILE)].some((file) => tree.stat(file))) return [];
      const rules = isPackage && this.hasInventory(folder) ? kptRules(undefined) : UNKNOWN_RULES;
      const unit = plainUnit(
        pathFrom(this.top, folder),
        rules,
        filesBuild(files.map((file) => pathFrom(this.top, file))),
      );
      return { form: isPackage ? 'package' : 'folder', path: folder, unit };
    });
  }

  /**
   * A root that a syncer turns out to apply is none, so those that are likely to lead to the others come first. That
   * only saves builds.
   */
  private inOrder(roots: readonly Root[], side: RepositorySide): Root[] {
    const pointers = [...side.holderFiles()].flatMap(([file, kinds]) => {
      const holders = kinds.every(({ leaf }) => leaf) ? [] : side.objectsIn(file);
      const synced = holders.flatMap((holder) => applierOf(holder)?.foldersOf?.(holder, [holder]) ?? []);
      return synced.map(({ pattern }) => ({ file, folder: join(this.top, pattern, '.') }));
    });
    const pointersTo = groupBy(pointers, ({ folder }) => folder);
    const ranked = roots.map((root) => {
      const folder = root.form === 'kustomization' ? dirname(root.path) : root.path;
      const upwards = foldersUp(side.tree, folder);
      const isSynced = upwards.some((above) => pointersTo.get(above)?.some(({ file }) => dirname(file) !== folder));
      return { root, isSynced, depth: upwards.length };
    });
    ranked.sort(
      (a, b) => Number(a.isSynced) - Number(b.isSynced) || a.depth - b.depth || byText(a.root.path, b.root.path),
    );
    return ranked.map(({ root }) => root);
  }

  /** For each side. */
  find(): Root[][] {
    const holders = this.looseHolders();
    return this.sides.map((side) =>
      this.inOrder([...this.kustomizationsOn(side), ...this.looseOn(side, holders)], side),
    );
  }
}

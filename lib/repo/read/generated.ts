/**
 * A user may have git ignore inventories and copies, and each render make them anew. A render of a clone makes them too,
 * so they count although a clone lacks them. Anything else that looks like one, such as a backup, does not.
 */
import { dirname, join } from 'node:path';
import { once, type Resource, type Result } from '../../krm';
import { isPropagated, sourceKeyOf } from '../../kube/copies';
import { pathOfCopy, pathOfNamespace } from '../../kube/copy-paths';
import { formatOf, holdsInventory, INVENTORY_FILES } from '../../kube/inventory/inventory';
import { idKey } from '../../kube/object-id';
import { messages } from '../messages';
import { krmignore } from '../packages/ignore-file';
import type { Listing } from '../packages/walk';
import { disk } from '../tree/disk';
import { enclosingPackages } from '../tree/folders';
import { LayeredTree } from '../tree/layered-tree';
import { pathFrom, shortPath } from '../tree/paths';
import type { Tree } from '../tree/tree';
import { type ManifestFile, manifestsAt } from './left-out';
import type { ParsedFiles } from './read';

/** Where a render puts the object, from the folder of a package. Undefined for what no render makes. */
function ownPathOf(object: Resource): string | undefined {
  const format = formatOf(object);
  if (format !== undefined) return format === 'Kptfile' ? undefined : INVENTORY_FILES[format];
  if (!isPropagated(object)) return undefined;
  return object.is('', 'Namespace') ? pathOfNamespace(object.name) : pathOfCopy(object, object.namespace);
}

/** The inventories and copies among the files that a clone will lack. */
export class GeneratedFiles {
  /** The tree and the listing that were given, with those of the files that count. */
  readonly tree: Tree;
  readonly listing: Listing;
  /** A warning for each ignored copy that does not, because git ignores its source too. */
  readonly warnings: readonly Result[];

  /** What the listed files hold already, by `roleOf`. */
  private readonly taken = once(() => {
    const { root, files } = this.listed;
    const manifests = files.flatMap((path) => manifestsAt(this.view, join(root, path), this.parsed));
    return new Set(manifests.flatMap(({ file, objects }) => objects.map((object) => this.roleOf(object, file))));
  });

  /** The file of each object that only a left-out file holds. */
  private readonly onlyLeftOut = once(() => {
    const entries = this.uncommitted.flatMap(({ file, objects }) =>
      objects.map((each) => [idKey(each), file] as const),
    );
    return new Map(entries.filter(([key]) => !this.taken().has(key)));
  });

  constructor(
    private readonly view: Tree,
    private readonly listed: Listing,
    private readonly uncommitted: readonly ManifestFile[],
    private readonly parsed: ParsedFiles,
  ) {
    const generated = uncommitted.filter((each) => this.isGenerated(each));
    const files = generated.filter((each) => this.leftOutSourceOf(each) === undefined).map(({ file }) => file);
    const fromDisk = new Map(files.map((file) => [file, { kind: 'file', bytes: () => disk.read(file) } as const]));
    const paths = new Set([...listed.files, ...files.map((file) => pathFrom(listed.root, file))]);
    this.tree = files.length === 0 ? view : new LayeredTree(view, fromDisk);
    this.listing = files.length === 0 ? listed : { ...listed, files: [...paths].sort() };
    this.warnings = generated.flatMap((each) => this.warningFor(each) ?? []);
  }

  private isGitIgnored(file: string): boolean {
    return this.view.tracking?.isIgnored(file) ?? false;
  }

  private packageOf(file: string): string {
    return enclosingPackages(this.view, dirname(file))[0] ?? this.listed.root;
  }

  /** What only one object can be: a package's inventory, or the object of some identity. */
  private roleOf(object: Resource, file: string): string {
    return holdsInventory(object) ? `inventory of ${this.packageOf(file)}` : idKey(object);
  }

  private isGenerated({ file, objects }: ManifestFile): boolean {
    const isInPlace = (object: Resource): boolean => {
      const path = ownPathOf(object);
      if (path === undefined) return false;
      // An untracked one may lie anywhere, since it stops the commit until it is added.
      if (!this.isGitIgnored(file)) return true;
      const folders = [this.listed.root, ...enclosingPackages(this.view, dirname(file))];
      return folders.some((folder) => join(folder, path) === file);
    };
    return (
      objects.every(isInPlace) &&
      !krmignore(this.view, this.packageOf(file))(file) &&
      !objects.some((object) => this.taken().has(this.roleOf(object, file)))
    );
  }

  /** A clone that lacks the source makes no copy. */
  private leftOutSourceOf({ objects }: ManifestFile): string | undefined {
    return objects.filter(isPropagated).flatMap((copy) => this.onlyLeftOut().get(sourceKeyOf(copy)) ?? [])[0];
  }

  private warningFor(copy: ManifestFile): Result | undefined {
    const source = this.leftOutSourceOf(copy);
    if (source === undefined || !this.isGitIgnored(source) || !this.isGitIgnored(copy.file)) return undefined;
    return messages.result('copy-not-updated', { file: copy.file, source: shortPath(source) });
  }
}

/** The manifests that lie among a workspace's files and are no part of it. */
import { dirname, join } from 'node:path';
import { Document, type LeftOutObject, type Resource } from '../../krm';
import { isPropagated, sourceKeyOf } from '../../kube/copies';
import { formatOf } from '../../kube/inventory/inventory';
import { idKey } from '../../kube/object-id';
import { MANIFEST_EXTENSION } from '../layout/files';
import { NEVER_SEARCHED } from '../packages/discover';
import { krmignore } from '../packages/ignore-file';
import type { Listing } from '../packages/walk';
import { disk } from '../tree/disk';
import { enclosingPackages } from '../tree/folders';
import { pathFrom, shortPath } from '../tree/paths';
import { type Tree, unlessUnreadable } from '../tree/tree';
import { readIfKrm } from './read';

interface LeftOutFile {
  readonly file: string;
  readonly objects: readonly Resource[];
}

/** The manifests at a path or below it. What cannot be read holds nothing that could be told. */
function manifestsAt(tree: Tree, path: string): LeftOutFile[] {
  const kind = unlessUnreadable(() => tree.stat(path))?.kind;
  if (kind === 'folder') {
    const entries = unlessUnreadable(() => tree.list(path)) ?? [];
    return entries.flatMap(({ name }) => (NEVER_SEARCHED.includes(name) ? [] : manifestsAt(tree, join(path, name))));
  }
  if (kind !== 'file' || !MANIFEST_EXTENSION.test(path)) return [];
  const documents = unlessUnreadable(() => readIfKrm(tree, path))?.stream.documents ?? [];
  const objects = documents.flatMap((node) => new Document(node).resources).filter(({ isObject }) => isObject);
  return objects.length > 0 ? [{ file: path, objects }] : [];
}

/** Those that a clone will lack. Outside packages, an ignored folder holds what a build has left, and is not entered. */
export function uncommittedManifests(tree: Tree, root: string): LeftOutFile[] {
  const paths = tree.tracking?.leftOutIn(root) ?? [];
  const files = paths.flatMap((path) => {
    const isManifest = MANIFEST_EXTENSION.test(path);
    return isManifest || enclosingPackages(tree, dirname(path)).length > 0 ? manifestsAt(disk, path) : [];
  });
  // git lists a folder that holds only ignored files along with those files.
  return [...new Map(files.map((each) => [each.file, each])).values()];
}

/**
 * A user may ignore inventories and copies, and have each render make them anew. A render of a clone makes them too, so
 * they join the listing, unless a copy's source is left out as well.
 */
export function withGenerated(tree: Tree, listing: Listing, uncommitted: readonly LeftOutFile[]): Listing {
  const { root } = listing;
  const leftOut = new Set(uncommitted.flatMap(({ objects }) => objects.map(idKey)));
  const isGenerated = (object: Resource): boolean =>
    formatOf(object) !== undefined || (isPropagated(object) && !leftOut.has(sourceKeyOf(object)));
  const isForKpt = (file: string): boolean => !krmignore(tree, enclosingPackages(tree, dirname(file))[0] ?? root)(file);
  const generated = uncommitted.filter(({ file, objects }) => objects.every(isGenerated) && isForKpt(file));
  if (generated.length === 0) return listing;
  for (const { file } of generated) tree.tracking?.reveal(file);
  return {
    ...listing,
    files: [...new Set([...listing.files, ...generated.map(({ file }) => pathFrom(root, file))])].sort(),
  };
}

/** The objects that a step is not given: the `uncommitted` ones, and those that `.krmignore` or `.truceignore` hides. */
export function leftOutObjects(tree: Tree, listing: Listing, uncommitted: readonly LeftOutFile[]): LeftOutObject[] {
  const read = new Set([...listing.files, ...listing.hiddenLooseFiles()].map((path) => join(listing.root, path)));
  const hidden = [...listing.ignored, ...listing.hidden].flatMap((path) => manifestsAt(tree, join(listing.root, path)));
  const objectsOf = (files: readonly LeftOutFile[], isCommitted: boolean): LeftOutObject[] =>
    files
      .filter(({ file }) => !read.has(file))
      .flatMap(({ file, objects }) => objects.map((resource) => ({ resource, file: shortPath(file), isCommitted })));
  return [...objectsOf(uncommitted, false), ...objectsOf(hidden, true)];
}

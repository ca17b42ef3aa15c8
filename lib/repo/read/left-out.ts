/** The manifests that lie among a workspace's files and are no part of it. */
import { dirname, join } from 'node:path';
import { Document, type LeftOutObject, type Resource } from '../../krm';
import { MANIFEST_EXTENSION } from '../layout/files';
import { NEVER_SEARCHED } from '../packages/discover';
import type { Listing } from '../packages/walk';
import { disk } from '../tree/disk';
import { enclosingPackages } from '../tree/folders';
import { shortPath } from '../tree/paths';
import { type Tree, unlessUnreadable } from '../tree/tree';
import { type ParsedFiles, readIfKrm } from './read';

export interface ManifestFile {
  readonly file: string;
  readonly objects: readonly Resource[];
}

/** The manifests at a path or below it. What cannot be read holds nothing that could be told. */
export function manifestsAt(tree: Tree, path: string, parsed?: ParsedFiles): ManifestFile[] {
  const kind = unlessUnreadable(() => tree.stat(path))?.kind;
  if (kind === 'folder') {
    const entries = unlessUnreadable(() => tree.list(path)) ?? [];
    return entries.flatMap(({ name }) => (NEVER_SEARCHED.includes(name) ? [] : manifestsAt(tree, join(path, name))));
  }
  if (kind !== 'file' || !MANIFEST_EXTENSION.test(path)) return [];
  const documents = unlessUnreadable(() => readIfKrm(tree, path, parsed))?.stream.documents ?? [];
  const objects = documents.flatMap((node) => new Document(node).resources).filter(({ isObject }) => isObject);
  return objects.length > 0 ? [{ file: path, objects }] : [];
}

/** Those that a clone will lack. Outside packages, an ignored folder holds what a build has left, and is not entered. */
export function uncommittedManifests(tree: Tree, root: string): ManifestFile[] {
  const paths = tree.tracking?.leftOutIn(root) ?? [];
  const files = paths.flatMap((path) => {
    const isManifest = MANIFEST_EXTENSION.test(path);
    return isManifest || enclosingPackages(tree, dirname(path)).length > 0 ? manifestsAt(disk, path) : [];
  });
  // git lists a folder that holds only ignored files along with those files.
  return [...new Map(files.map((each) => [each.file, each])).values()];
}

/** The objects that a step is not given: the `uncommitted` ones, and those that `.krmignore` or `.truceignore` hides. */
export function leftOutObjects(tree: Tree, listing: Listing, uncommitted: readonly ManifestFile[]): LeftOutObject[] {
  const read = new Set([...listing.files, ...listing.hiddenLooseFiles()].map((path) => join(listing.root, path)));
  const hidden = [...listing.ignored, ...listing.hidden].flatMap((path) => manifestsAt(tree, join(listing.root, path)));
  const objectsOf = (
    files: readonly ManifestFile[],
    causeFor: (file: string) => LeftOutObject['cause'],
  ): LeftOutObject[] =>
    files
      .filter(({ file }) => !read.has(file))
      .flatMap(({ file, objects }) =>
        objects.map((resource) => ({ resource, file: shortPath(file), cause: causeFor(file) })),
      );
  return [
    ...objectsOf(uncommitted, (file) => (tree.tracking?.isIgnored(file) ? 'git-ignored' : 'untracked')),
    ...objectsOf(hidden, () => 'hidden'),
  ];
}

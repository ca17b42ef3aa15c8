/** A change reaches further than its own files: an overlay decides what may be done to the bases that it builds. */
import { basename } from 'node:path';
import { APPLIERS } from '../../appliers';
import { Checkout } from '../checkout';
import { Blobs } from '../git/blobs';
import { type ChangedFile, isFileMode, oldVersion } from '../git/listings';
import { currentRepository } from '../git/touched';
import { KUSTOMIZATION_NAMES, mayShapePackage } from '../layout/files';
import { LayeredTree } from '../tree/layered-tree';
import { slashed } from '../tree/paths';
import { type Tree, unlessUnreadable } from '../tree/tree';

/** Flux's Kustomization and the like are overlays too. */
function maySync(tree: Tree, path: string): boolean {
  const bytes = tree.stat(path)?.kind === 'file' ? unlessUnreadable(() => tree.read(path)) : undefined;
  return APPLIERS.some(({ group }) => group !== undefined && bytes?.includes(`${group}/v`));
}

function builtWith(checkout: Checkout, root: string, paths: readonly string[]): string[] {
  const syncing = paths.filter((path) => maySync(checkout.tree, path));
  return checkout.kustomizationsAround({ root, files: [] }).filesBuiltWith(paths.map(slashed), syncing.map(slashed));
}

/** The changed files, and those that share a build with one of them, before or after the change. */
export function affectedFiles(checkout: Checkout, changed: readonly ChangedFile[]): string[] {
  const relevant = changed.filter(({ path }) => mayShapePackage(path));
  const changedPaths = changed.map(({ path }) => path);
  if (relevant.length === 0) return changedPaths;
  const top = currentRepository();
  const paths = relevant.map(({ path }) => path);

  const blobs = new Blobs(top);
  const earlier = relevant.filter(({ oldMode }) => isFileMode(oldMode));
  blobs.load(earlier.map(({ oldId }) => oldId));
  const before = new LayeredTree(checkout.tree, new Map(relevant.map((file) => [file.path, oldVersion(file, blobs)])));
  // Only a change to an overlay itself can have taken a file out of a build.
  const wasOverlay = ({ path }: ChangedFile): boolean =>
    KUSTOMIZATION_NAMES.includes(basename(path)) || maySync(before, path);
  const formerly = earlier.some(wasOverlay) ? builtWith(new Checkout(before, []), top, paths) : [];
  return [...new Set([...changedPaths, ...builtWith(checkout, top, paths), ...formerly])];
}

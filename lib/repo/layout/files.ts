import { basename } from 'node:path';
import { dirname } from 'node:path';
import { KUSTOMIZATION_NAMES } from '../../appliers/source';
import { memoized, type Resource } from '../../krm';
import type { Node } from '../../yaml';

export interface Content {
  /** Without the empty ones. Undefined if the file does not parse. */
  readonly documents: readonly Node[] | undefined;
  /** The documents that are maps, with Lists unpacked. */
  readonly resources: readonly Resource[];
  /** Undefined under kpt, which sends no files. */
  readonly text?: string;
}

/** Tells from their text which kustomizations are worth parsing. It may name too many, but never too few. */
export interface Shortlist {
  /** Those whose text does not show what they name, as when they go through a link. */
  readonly unclear: readonly string[];
  /** Those that may name the file or folder, in the order of `kustomizationPaths`. Undefined stands for all. */
  mayName(path: string): readonly string[] | undefined;
  /** Those whose builds may read something at or below one of the paths, through any number of others. */
  mayBuildWith(paths: readonly string[]): readonly string[] | undefined;
}

/**
 * The files around a function's items, as far as they can be seen: under kpt those that the items came from, and under
 * `truce` the whole repository. Paths have `/` between names, and mean nothing outside this interface.
 */
export interface Files {
  /** The top of the repository, if it is known. */
  readonly top: string | undefined;
  /** If not, the outermost folders that can be seen. */
  readonly guessedTops: readonly string[];
  /** The files with one of the names that kustomize looks for. */
  kustomizationPaths(): readonly string[];
  /** Undefined if they all have to be parsed. */
  shortlist(): Shortlist | undefined;
  /** The manifests in a folder and its subfolders. */
  below(folder: string): readonly string[];
  /** The manifests that may hold objects of one of these API groups. */
  mayHoldGroups(groups: readonly string[]): readonly string[];
  /** The manifests that may hold the CustomResourceDefinition of a kind. */
  mayDefine(kind: string): readonly string[];
  /** The symbolic links that look like manifests, by the file that each leads to. */
  linksByTarget(): ReadonlyMap<string, readonly string[]>;
  /** The manifests, and the links named like them, that kpt would read in a folder, whether or not they are hidden. */
  takenFrom(folder: string): readonly string[];
  exists(path: string): boolean;
  /** Whether `.truceignore` hides the file. It can still be read, as evidence. */
  isHidden(path: string): boolean;
  /** Undefined for a file that is missing or out of sight. */
  read(path: string): Content | undefined;
  /** The path that a file in `folder` means by `written`. */
  resolve(folder: string, written: string): string;
  /** The path for a message or a command. */
  show(path: string): string;
}

export { KUSTOMIZATION_NAMES };

export const MANIFEST_EXTENSION = /\.(ya?ml|json)$/;

export function isInFolder(path: string, folder: string): boolean {
  return folder === '.' || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

export type PackageFinder = (folder: string) => string | undefined;

/** Finds the outermost package at or above a folder, and no higher than `top`. It looks at each folder once. */
export function rootPackageFinder(isPackage: (folder: string) => boolean, top?: string): PackageFinder {
  const rootAround: PackageFinder = memoized((folder) => {
    const parent = dirname(folder);
    const outer = folder === top || parent === folder ? undefined : rootAround(parent);
    return outer ?? (isPackage(folder) ? folder : undefined);
  });
  return rootAround;
}

/** Whether a file of this name can be part of a package, or say what is. */
export function mayShapePackage(path: string): boolean {
  return MANIFEST_EXTENSION.test(path) || ['Kptfile', '.krmignore', ...KUSTOMIZATION_NAMES].includes(basename(path));
}

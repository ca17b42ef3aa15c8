/** The files that a syncer has fetched. Paths count from their top, have `/` between names, and are `.` for the top. */
import { posix } from 'node:path';

export interface SourceFile {
  readonly kind: 'file';
  /** The absolute path of the repository's file that this is, or is made from. Undefined for one that truce has made up. */
  readonly origin: string | undefined;
  /** The text, if it is not the origin's. */
  readonly text?: string;
  /** Reading a file makes the unit depend on it. So does handing it to the site. Finding it does not. */
  read(): Buffer;
}

export interface SourceFolder {
  readonly kind: 'folder';
  /** If a link leads here: the way from the path that was asked for to the real one. */
  readonly leadsTo?: string | undefined;
  /** Sorted. */
  names(): readonly string[];
}

/** Takes a path as `pathIn` gives it. Links are followed. Undefined if nothing is there, as outside the top. */
export type Source = (path: string) => SourceFile | SourceFolder | undefined;

/** The path that `written` means in a folder. It starts with `..` if it leaves the source. */
export function pathIn(folder: string, written: string): string {
  return posix.join(folder, written, '.');
}

export function fileAt(source: Source, path: string): SourceFile | undefined {
  const entry = source(path);
  return entry?.kind === 'file' ? entry : undefined;
}

/** Empty for anything but a folder. */
export function pathsIn(source: Source, folder: string): string[] {
  const entry = source(folder);
  return entry?.kind === 'folder' ? entry.names().map((name) => pathIn(folder, name)) : [];
}

/** The paths of the files in a folder and its subfolders. */
export function filesBelow(source: Source, folder: string): string[] {
  return pathsIn(source, folder).flatMap((path) => (fileAt(source, path) ? path : filesBelow(source, path)));
}

export function fileOfText(text: string, origin?: string): SourceFile {
  return { kind: 'file', origin, text, read: () => Buffer.from(text) };
}

/** The source with one file added or replaced. Its folder does not list a new one. */
export function withFile(source: Source, path: string, file: SourceFile): Source {
  return (asked) => (asked === path ? file : source(asked));
}

export const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

/** The path of the folder's kustomization, if it has one. */
export function kustomizationIn(source: Source, folder: string): string | undefined {
  return KUSTOMIZATION_NAMES.map((name) => pathIn(folder, name)).find((path) => fileAt(source, path));
}

/** Paths from the command line, which may name what a sparse checkout leaves off the disk. */
import { basename, dirname, join, resolve } from 'node:path';
import { disk, type GivenPath, isFolderOnDisk, resolveOnDisk } from '../tree/disk';
import { View } from './view';

/** The absolute path, with links followed as far as it is on the disk. */
function realPath(path: string): string {
  return disk.stat(path) ? resolveOnDisk(path).path : join(realPath(dirname(path)), basename(path));
}

export function onlyInGit(given: string): GivenPath | undefined {
  if (disk.stat(resolve(given))) return undefined;
  const path = realPath(resolve(given));
  const stat = new View().stat(path);
  return stat && { path, isFolder: stat.kind === 'folder' };
}

export function isFolder(given: string): boolean {
  return onlyInGit(given)?.isFolder ?? isFolderOnDisk(given);
}

export function resolveGiven(given: string): GivenPath {
  return onlyInGit(given) ?? resolveOnDisk(given);
}

/** Whether a word that stands where a path should is `key=value` instead, and no file has that name. */
export function looksLikeSetting(given: string): boolean {
  return /^\w[\w.-]*=/.test(given) && !disk.stat(resolve(given));
}

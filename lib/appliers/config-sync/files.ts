/** The objects in the files of a synced folder. */
import { posix } from 'node:path';
import type { Resource } from '../../krm';
import { type Site, Unbuildable } from '../site';
import { fileAt, filesBelow, type Source } from '../source';

const MANIFEST = /\.(ya?ml|json)$/;
const OF_FORGES = /(^|\/)\.(github|gitlab|gitlab-ci\.yml)(\/|$)/;

export interface Filed {
  readonly object: Resource;
  readonly folder: string;
}

/** A Kptfile has no extension, so it is never read. */
export function manifestsBelow(source: Source, folder: string): string[] {
  return filesBelow(source, folder).filter((path) => MANIFEST.test(path) && !OF_FORGES.test(path));
}

/** Without local config. */
export function objectsAt(site: Site, source: Source, paths: readonly string[]): Filed[] {
  return paths.flatMap((path) => {
    const file = fileAt(source, path);
    const objects = file ? site.objectsIn(file).filter(({ isLocalConfig }) => !isLocalConfig) : [];
    if (objects.some(({ kind, name }) => kind === '' || name === '')) {
      throw new Unbuildable('broken', `${path} holds something without a kind or a name, which Config Sync refuses`);
    }
    return objects.map((object) => ({ object, folder: posix.dirname(path) }));
  });
}

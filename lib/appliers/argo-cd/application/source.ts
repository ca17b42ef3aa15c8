/** One of an Application's sources. */
import type { Resource } from '../../../krm';
import type { Node } from '../../../yaml';
import { settingsIn } from '../../edit-kustomization';
import { type Site, Unbuildable } from '../../site';
import { fileAt, pathIn, type Source } from '../../source';
import { overridden, overridesFor, SHARED_OVERRIDES } from '../overrides';
import { settingIn } from '../settings';
import { filesIn } from '../walk';

export interface ApplicationSource {
  readonly application: Resource;
  /** Its `repoURL`, `path`, `helm` and so on. */
  readonly settings: Node | undefined;
  /** Those of all the Application's sources. */
  readonly siblings: readonly (Node | undefined)[];
  readonly site: Site;
}

/** A source's folder in the repository. */
export interface Folder {
  readonly files: Source;
  readonly path: string;
}

/** `path` is one that is needed there. */
export function checkOut(site: Site, settings: Node | undefined, path: string): Source {
  const url = settingIn(settings, 'repoURL');
  if (url?.startsWith('oci://')) throw new Unbuildable('out-of-reach', 'its source is an OCI artifact');
  return site.checkOut({ url, revision: settingIn(settings, 'targetRevision'), path });
}

export function folderOf({ site, settings }: ApplicationSource): Folder {
  const written = settingIn(settings, 'path');
  if (written === undefined) throw new Unbuildable('broken', 'its source has no path and no chart');
  if (written.startsWith('/')) throw new Unbuildable('broken', `its path ${written} is absolute`);
  const path = pathIn('.', written);
  const files = checkOut(site, settings, path);
  if (files(path)?.kind !== 'folder') throw new Unbuildable('broken', `there is no folder ${path}`);
  return { files, path };
}

/** For a folder that is not built, so that a change to it is still seen to reach the Application. */
export function dependOnAll({ files, path }: Folder): void {
  for (const each of filesIn(files, path, { isRecursive: true })) fileAt(files, each)?.read();
}

export function withOverrides(source: ApplicationSource, folder: Folder): ApplicationSource {
  let { settings } = source;
  for (const name of [SHARED_OVERRIDES, overridesFor(source.application.name)]) {
    const path = pathIn(folder.path, name);
    const file = fileAt(folder.files, path);
    if (file) settings = overridden(settings, settingsIn(file, path));
  }
  return { ...source, settings };
}

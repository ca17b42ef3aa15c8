/** kpt and kubectl follow a symbolic link to a file, so an edit to that file also reaches wherever the link is applied. */
import { posix } from 'node:path';
import type { Resource } from '../../krm';
import type { Layout } from './layout';
import { roleByPath } from './roles';

/** What a file is applied with: its root package, or else its folder. */
function homeOf(layout: Layout, path: string): string {
  const folder = posix.dirname(path);
  return layout.rootPackageAround(folder) ?? folder;
}

/** The other root packages and plain folders that link to the object's file. */
export function linkedFoldersOf(layout: Layout, resource: Resource): string[] {
  const links = layout.files.linksByTarget();
  const path = links.size > 0 ? layout.pathOf(resource) : undefined;
  if (path === undefined) return [];
  // A plain link that a kustomization or a syncer takes is part of that one's build instead.
  const isAppliedAsFile = (link: string): boolean =>
    layout.rootPackageAround(posix.dirname(link)) !== undefined || !layout.kustomizations.takesThrough(link, path);
  const homes = (links.get(path) ?? []).filter(isAppliedAsFile).map((link) => homeOf(layout, link));
  return [...new Set(homes)].filter((home) => home !== homeOf(layout, path));
}

/** The objects of such a package or folder, with its links followed. Subfolders of a plain one may go to other clusters. */
export function objectsAppliedFrom(layout: Layout, home: string): Resource[] {
  const { files, kustomizations } = layout;
  const own = files.takenFrom(home).filter((path) => homeOf(layout, path) === home);
  const paths = [...new Set(own.map((path) => files.resolve(home, path)))];
  return paths
    .filter((path) => roleByPath(kustomizations, path)?.holdsObjects ?? true)
    .flatMap((path) => layout.objectsIn(path) ?? [])
    .filter(({ isObject }) => isObject);
}

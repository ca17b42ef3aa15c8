/** Works out what it takes for a workspace's files to hold the items that the functions have left. Writes nothing. */
import { groupBy, type Resource } from '../krm';
import type { Node } from '../yaml';
import type { Change } from './write/change';
import { existsInside } from './tree/confine';
import type { PathMatcher } from './packages/ignore-file';
import { krmignore } from './packages/krmignore';
import { creation } from './read/manifest';
import { messages } from './messages';
import type { Workspace } from './workspace';

/** A file that gave no objects may still hold something, and is never overwritten. */
function newFile(workspace: Workspace, path: string, nodes: readonly Node[], isIgnored: PathMatcher): Change {
  const file = workspace.absolute(path);
  const exists = existsInside(workspace.tree, workspace.root, path);
  if (isIgnored(file)) throw messages.failure('file-in-the-way', { file, cause: '.krmignore ignores it' });
  if (workspace.layout.files.isHidden(file))
    throw messages.failure('file-in-the-way', { file, cause: '.truceignore hides it' });
  if (exists) throw messages.failure('file-in-the-way', { file, cause: 'it holds something else' });
  return creation(file, nodes);
}

export function changesFor(workspace: Workspace, items: readonly Resource[]): Change[] {
  const { tree } = workspace;
  const { manifests } = workspace.reading;
  const kept = new Set(items);
  const read = new Set(workspace.items);
  const newItems = items.filter((item) => !read.has(item));
  const newItemsByPath = groupBy(newItems, (item) => workspace.pathOf(item));
  const newNodesIn = (path: string): Node[] => newItemsByPath.get(path)?.map(({ node }) => node) ?? [];

  const edits = [...manifests].flatMap(([path, manifest]) => manifest.change(kept, newNodesIn(path)) ?? []);
  const newPaths = [...newItemsByPath.keys()].filter((path) => !manifests.has(path));
  const newPathsByPackage = groupBy(newPaths, (path) => workspace.packageOf(path));
  const creations = [...newPathsByPackage].flatMap(([folder, paths]) => {
    const isIgnored = krmignore(tree, workspace.absolute(folder));
    return paths.map((path) => newFile(workspace, path, newNodesIn(path), isIgnored));
  });
  return [...edits, ...creations];
}

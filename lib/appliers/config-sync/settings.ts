/** What a RootSync or a RepoSync says, with Config Sync's defaults. */
import type { Resource } from '../../krm';
import { pathIn } from '../source';

export const CONFIG_SYNC = 'configsync.gke.io';

/** An empty text counts as none. */
export function setting(sync: Resource, ...path: string[]): string | undefined {
  const text = sync.text('spec', ...path);
  return text === '' ? undefined : text;
}

export function isRoot(sync: Resource): boolean {
  return sync.kind === 'RootSync';
}

export function sourceTypeOf(sync: Resource): string {
  return setting(sync, 'sourceType') ?? 'git';
}

/** A slash at the start changes nothing. */
export function folderOf(sync: Resource): string {
  return pathIn('.', setting(sync, 'git', 'dir') ?? '.');
}

export function isHierarchical(sync: Resource): boolean {
  return isRoot(sync) && sourceTypeOf(sync) !== 'helm' && setting(sync, 'sourceFormat') !== 'unstructured';
}

export function defaultNamespaceOf(sync: Resource): string {
  return isRoot(sync) ? 'default' : sync.namespace;
}

/** Whether it declares by itself each Namespace that its objects are in and its files lack. */
export function impliesNamespaces(sync: Resource): boolean {
  return isRoot(sync) && !isHierarchical(sync) && setting(sync, 'override', 'namespaceStrategy') !== 'explicit';
}

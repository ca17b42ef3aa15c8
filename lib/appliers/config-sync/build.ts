/** The objects that a RootSync or a RepoSync applies. */
import { posix } from 'node:path';
import type { Resource } from '../../krm';
import { type Site, Unbuildable } from '../site';
import { fileAt, filesBelow, KUSTOMIZATION_NAMES, kustomizationIn, type Source } from '../source';
import { buildChart } from './chart';
import { manifestsBelow, objectsAt } from './files';
import { buildHierarchy } from './hierarchy';
import { isNamespace } from './markers';
import { CONFIG_MANAGEMENT, NamespaceSelectors } from './namespaces';
import { folderOf, isHierarchical, setting, sourceTypeOf } from './settings';

/** These only steer Config Sync. */
const NEVER_APPLIED = [
  ...['ClusterSelector', 'NamespaceSelector', 'HierarchyConfig', 'Repo'].map((kind) => [CONFIG_MANAGEMENT, kind]),
  ['clusterregistry.k8s.io', 'Cluster'],
];

function isApplied(object: Resource): boolean {
  return (
    !object.isLocalConfig && !NEVER_APPLIED.some(([group, kind]) => object.group === group && object.kind === kind)
  );
}

function withSelectedNamespaces(objects: readonly Resource[]): Resource[] {
  const selectors = new NamespaceSelectors(objects);
  const namespaces = objects.filter(isNamespace);
  return objects.flatMap((object) => selectors.copiesOf(object, namespaces) ?? object);
}

async function buildUnstructured(site: Site, source: Source, folder: string): Promise<readonly Resource[]> {
  if (kustomizationIn(source, folder) !== undefined) return site.kustomize({ source, folder, enablesHelm: true });
  const stray = filesBelow(source, folder).find((path) => KUSTOMIZATION_NAMES.includes(posix.basename(path)));
  const paths = manifestsBelow(source, folder);
  if (stray === undefined) return objectsAt(site, source, paths).map(({ object }) => object);
  // The files are read all the same, so that a change to one is seen.
  for (const path of paths) fileAt(source, path)?.read();
  throw new Unbuildable('broken', `Config Sync refuses ${stray}, since ${folder} has no kustomization of its own`);
}

async function buildFromGit(site: Site, sync: Resource): Promise<readonly Resource[]> {
  const url = setting(sync, 'git', 'repo');
  if (url === undefined) throw new Unbuildable('broken', 'it lacks spec.git.repo');
  const revision = setting(sync, 'git', 'revision') ?? 'HEAD';
  const branch = setting(sync, 'git', 'branch');
  const folder = folderOf(sync);
  const source = site.checkOut({
    url,
    revision: revision === 'HEAD' ? branch && `refs/heads/${branch}` : revision,
    path: folder,
  });
  if (source(folder)?.kind !== 'folder') throw new Unbuildable('broken', `its folder ${folder} is not there`);
  if (isHierarchical(sync)) return buildHierarchy(site, source, folder);
  return withSelectedNamespaces(await buildUnstructured(site, source, folder));
}

async function buildAll(site: Site, sync: Resource): Promise<readonly Resource[]> {
  const type = sourceTypeOf(sync);
  if (type === 'git') return buildFromGit(site, sync);
  if (type === 'helm') return buildChart(site, sync);
  if (type === 'oci') throw new Unbuildable('out-of-reach', 'its files are in an OCI image');
  throw new Unbuildable('broken', `its sourceType is ${type}, and not git, oci or helm`);
}

export async function buildSync(site: Site, sync: Resource): Promise<Resource[]> {
  return (await buildAll(site, sync)).filter(isApplied);
}

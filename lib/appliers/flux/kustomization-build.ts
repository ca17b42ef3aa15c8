/** What kustomize-controller applies for a Kustomization. */
import { describeId, type Resource } from '../../krm';
import { isFinal } from '../../kube/object-id';
import { isEncrypted } from '../../kube/sops';
import { isAbsent, isTrue, type Mapping, type Node, textOf, toNode } from '../../yaml';
import { appendTo, editKustomization } from '../edit-kustomization';
import { type Site, Unbuildable } from '../site';
import { fileAt, kustomizationIn, pathIn, pathsIn, type Source } from '../source';
import { withCommonMetadata } from './common-metadata';
import { withPatchesAndImages } from './kustomize-settings';
import { referredTo } from './references';
import { findSource, pathInSource, SOURCES } from './sources';
import { pathBelow } from './sources/filter';
import { substitute } from './substitution/substitute';
import { findVariables } from './substitution/variables';

/** The Kustomization's keys that replace those of the kustomization. */
const REPLACED_KEYS = { targetNamespace: 'namespace', namePrefix: 'namePrefix', nameSuffix: 'nameSuffix' };

export function folderOf(holder: Resource): string {
  return pathInSource(holder.text('spec', 'path') ?? '.');
}

/** Flux fetches files, so a folder whose files are all ignored is not there. */
function hasFiles(source: Source, folder: string): boolean {
  return pathsIn(source, folder).some((path) => fileAt(source, path) ?? hasFiles(source, path));
}

/** What Flux lists for a folder without a kustomization. A subfolder that has one stands for all that is in it. */
function manifestsBelow(source: Source, folder: string): string[] {
  return pathsIn(source, folder).flatMap((path) => {
    if (fileAt(source, path)) return /\.ya?ml$/.test(path) ? path : [];
    return kustomizationIn(source, path) ? path : manifestsBelow(source, path);
  });
}

function generatedResources(source: Source, folder: string): Node {
  if (!hasFiles(source, folder)) throw new Unbuildable('broken', `its source has no folder ${folder}`);
  // Without the dot, kustomize takes some names for URLs.
  return toNode(manifestsBelow(source, folder).map((path) => `./${pathBelow(folder, path) ?? path}`));
}

function componentsOf(holder: Resource, source: Source, folder: string): readonly Node[] {
  const components = holder.list('spec', 'components');
  if (!isTrue(holder.nodeAt('spec', 'ignoreMissingComponents'))) return components;
  return components.filter((component) => source(pathIn(folder, textOf(component) ?? '')));
}

function withSettings(holder: Resource, source: Source, folder: string): Source {
  return editKustomization(source, folder, (original): Mapping => {
    let edited = original;
    if (!kustomizationIn(source, folder)) edited = edited.with('resources', generatedResources(source, folder));
    // kustomize refuses a kustomization that says nothing, which Flux builds to nothing.
    if (isAbsent(edited.get('resources'))) edited = edited.with('resources', toNode([]));
    for (const [own, replaced] of Object.entries(REPLACED_KEYS)) {
      const value = holder.text('spec', own);
      if (value) edited = edited.with(replaced, toNode(value));
    }
    edited = appendTo(edited, 'components', componentsOf(holder, source, folder));
    return withPatchesAndImages(edited, holder.nodeAt('spec'));
  });
}

function requireDecryption(holder: Resource, objects: readonly Resource[]): void {
  if (!isAbsent(holder.nodeAt('spec', 'decryption'))) return;
  const secret = objects.find((object) => object.is('', 'Secret') && isEncrypted(object));
  if (secret) throw new Unbuildable('broken', `${describeId(secret)} is encrypted, and spec.decryption is not set`);
}

export async function buildKustomization(holder: Resource, site: Site): Promise<Resource[]> {
  const open = await findSource(site, referredTo(holder.nodeAt('spec', 'sourceRef'), SOURCES, holder.namespace));
  const variables = await findVariables(site, holder);
  const folder = folderOf(holder);
  if (!isFinal(folder)) throw new Unbuildable('out-of-reach', `its path, ${folder}, has a part that is not known`);

  const source = withSettings(holder, open(folder), folder);
  const built = await site.kustomize({ source, folder, enablesHelm: false });
  requireDecryption(holder, built);
  const objects = variables ? substitute(built, variables) : built;
  return objects.filter((object) => object.isDeployable).map((object) => withCommonMetadata(object, holder));
}

import { Resource } from '../../../krm';
import { idKey } from '../../../kube/object-id';
import { child, type Node, toMapping, writeDocuments } from '../../../yaml';
import type { Site } from '../../site';
import { fileOfText } from '../../source';
import { withPatchesAndImages } from '../kustomize-settings';
import { copyOfFile, sourceOfCopies } from '../sources/copies';

const RENDERED = 'rendered.yaml';

async function kustomized(site: Site, objects: readonly Resource[], settings: Node): Promise<Resource[]> {
  const kustomization = withPatchesAndImages(toMapping({ resources: [RENDERED] }), settings);
  const source = sourceOfCopies([
    copyOfFile(fileOfText(writeDocuments([kustomization])), 'kustomization.yaml'),
    copyOfFile(fileOfText(writeDocuments(objects.map(({ node }) => node))), RENDERED),
  ]);
  const built = await site.kustomize({ source, folder: '.', enablesHelm: false });

  // Each object still comes from its template.
  const originals = new Map(objects.map((object) => [idKey(object), object]));
  return built.map((object) => new Resource(object.node, () => (originals.get(idKey(object)) ?? object).location));
}

/** What the HelmRelease's `postRenderers` make of the objects, one after the other. */
export async function postRender(
  site: Site,
  holder: Resource,
  rendered: readonly Resource[],
): Promise<readonly Resource[]> {
  let objects = rendered;
  for (const renderer of holder.list('spec', 'postRenderers')) {
    const settings = child(renderer, 'kustomize');
    if (settings && objects.length > 0) objects = await kustomized(site, objects, settings);
  }
  return objects;
}

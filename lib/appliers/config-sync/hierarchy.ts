/** The hierarchical format, in which an object's folder gives it its namespaces. */
import type { Resource } from '../../krm';
import { type Site, Unbuildable } from '../site';
import { pathIn, type Source } from '../source';
import { type Filed, manifestsBelow, objectsAt } from './files';
import { isNamespace } from './markers';
import { inNamespace } from '../../kube/namespace';
import { CONFIG_MANAGEMENT, NamespaceSelectors } from './namespaces';

/** By folder, the Namespaces that are declared in it or below it. */
function namespacesByFolder(filed: readonly Filed[]): Map<string, Resource[]> {
  const byFolder = new Map<string, Resource[]>();
  for (const { object, folder } of filed.filter((each) => isNamespace(each.object))) {
    const names = folder.split('/');
    for (const above of names.map((_, depth) => names.slice(0, depth + 1).join('/'))) {
      const namespaces = byFolder.get(above) ?? [];
      namespaces.push(object);
      byFolder.set(above, namespaces);
    }
  }
  return byFolder;
}

function handedDown(filed: readonly Filed[]): Resource[] {
  const below = namespacesByFolder(filed);
  const selectors = new NamespaceSelectors(filed.map(({ object }) => object));
  return filed.flatMap(({ object, folder }) => {
    if (isNamespace(object) || object.group === CONFIG_MANAGEMENT) return object;
    const namespaces = below.get(folder) ?? [];
    if (namespaces.length === 0) {
      throw new Unbuildable('broken', `${folder} has objects, and no Namespace in it or below it (KNV1044)`);
    }
    return selectors.copiesOf(object, namespaces) ?? namespaces.map(({ name }) => inNamespace(object, name));
  });
}

export function buildHierarchy(site: Site, source: Source, folder: string): Resource[] {
  const pathsIn = (name: string): string[] => manifestsBelow(source, pathIn(folder, name));
  const system = pathsIn('system');
  // Without `system/` it was meant to be unstructured. Its files are read all the same, so that a change to one is seen.
  const ofSystem = objectsAt(site, source, system.length > 0 ? system : manifestsBelow(source, folder));
  const ofCluster = objectsAt(site, source, pathsIn('cluster'));
  const ofNamespaces = objectsAt(site, source, pathsIn('namespaces'));

  const hasObjects = ofSystem.length + ofCluster.length + ofNamespaces.length > 0;
  if (system.length === 0 || (hasObjects && !ofSystem.some(({ object }) => object.is(CONFIG_MANAGEMENT, 'Repo')))) {
    const lack = `${pathIn(folder, 'system')} has no Repo object (KNV1017)`;
    throw new Unbuildable('broken', `it lacks sourceFormat: unstructured, and ${lack}`);
  }
  return [...ofCluster.map(({ object }) => object), ...handedDown(ofNamespaces)];
}

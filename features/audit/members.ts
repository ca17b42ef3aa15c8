/** The objects that a package puts on a cluster, under the names and in the namespaces that they have there. */
import { resolve } from 'node:path';
import { groupBy, type Resource } from '../../lib/krm';
import type { Variant } from '../../lib/kube/deployment';
import { rootInventories } from '../../lib/kube/inventory/inventory';
import { findMembers, type Member, type ScopeSettings } from '../../lib/kube/inventory/members';
import { isCrd } from '../../lib/kube/kinds';
import { isFinal } from '../../lib/kube/object-id';
import { enclosingPackages, isInside, type Workspace } from '../../lib/repo';
import { arrivalsFrom, manifestsOf } from '../../lib/repo/layout/arrivals';
import { Deployments } from '../../lib/repo/layout/deployments';

/** Its `resource` is the object as its file has it. */
export interface PackageMember extends Member {
  /** That object, or for one from a base outside the package, the holder of the build. */
  readonly entry: Resource;
}

function isSynced({ deployment }: Variant): boolean {
  return deployment.build?.sync !== undefined;
}

/** An overlay in another package answers for what it makes of this package's objects. */
function isBuiltByAnother({ deployment: { build } }: Variant, { tree, root }: Workspace): boolean {
  const folder = build && resolve(build.folder);
  if (folder === undefined || isInside(folder, root)) return false;
  return enclosingPackages(tree, folder).some((other) => !isInside(root, other));
}

function variantsOf(workspace: Workspace): Variant[] {
  const { layout, items, root } = workspace;
  const manifests = manifestsOf(layout, items, (path) => isInside(resolve(path), root));
  const deployments = new Deployments(layout, manifests.objects);
  const byObject = groupBy(arrivalsFrom(manifests, deployments), ({ resource }) => resource);
  return [...byObject].flatMap(([object, variants]) => {
    // A kustomization that a syncer reaches through a folder above it is not built by itself as well.
    const isTakenBySyncer = variants.some(isSynced) || deployments.syncedOf(object).length > 0;
    return isTakenBySyncer ? variants.filter(isSynced) : variants;
  });
}

export function membersOf(workspace: Workspace, settings: ScopeSettings): PackageMember[] {
  const { layout, items } = workspace;
  const variants = variantsOf(workspace);
  // kpt applies the files as they are, whatever a kustomization among them says.
  if (rootInventories(items).length > 0 && !variants.some(isSynced)) {
    return findMembers(items, settings, layout).map((member) => ({ ...member, entry: member.resource }));
  }

  const definitions = items.filter(isCrd);
  const own = variants.filter((variant) => !isBuiltByAnother(variant, workspace));
  const members = [...groupBy(own, ({ deployment }) => deployment)].flatMap(([{ build }, group]) => {
    const originals = new Map<Resource, Resource>(group.map(({ built, resource }) => [built, resource]));
    const defaultNamespace = build?.sync?.defaultNamespace ?? settings.defaultNamespace;
    const scope = { ...settings, ...(defaultNamespace && { defaultNamespace }), ...(build && { appliesJson: true }) };
    return findMembers([...new Set([...originals.keys(), ...definitions])], scope, layout).flatMap((member) => {
      const resource = originals.get(member.resource);
      if (!resource) return [];
      return { ...member, resource, entry: !build || layout.isItem(resource) ? resource : build.holder };
    });
  });
  // Each syncer may fill in a variable in another way.
  return members.filter(({ name, namespace }) => isFinal(name) && isFinal(namespace));
}

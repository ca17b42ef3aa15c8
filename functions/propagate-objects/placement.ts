/** Works out which source each namespace inherits under each name. Nothing is copied yet, so limits are cheap to check. */
import type { Config } from '../../generated/propagate-objects';
import { type Context, formatTypeName, groupBy, InputError, once, type Resource } from '../../lib/krm';
import { idKey } from '../../lib/kube/inventory/members';
import { fingerprint } from '../../lib/yaml';
import { Original } from './copy';
import { neverPropagates, type Reach, reachOf } from './exceptions';
import { isOurs } from './hnc';
import type { Mode } from './modes';
import type { Namespaces } from './namespaces';
import type { Tree } from './tree';

const MAX_COPIES = 100_000;
const MAX_COPIED_BYTES = 128 * 2 ** 20;

export interface Source {
  readonly resource: Resource;
  readonly reach: Reach;
  readonly original: () => Original;
  readonly size: () => number;
}

export interface Placement {
  readonly source: Source;
  readonly namespace: string;
}

export interface Sources {
  readonly byNamespace: ReadonlyMap<string, readonly Source[]>;
  /** Objects whose annotations cannot be read. Their copies stay as they are: a typing error should not delete them. */
  readonly unreadable: ReadonlySet<Resource>;
}

export function keyIn(namespace: string, { group, kind, name }: Resource): string {
  return idKey({ group, kind, namespace, name });
}

export function findSources(
  { items, config, report }: Context<Config>,
  tree: Tree,
  modes: ReadonlyMap<string, Mode>,
): Sources {
  const parents = new Set(tree.links.map(({ parent }) => parent));
  const unreadable = new Set<Resource>();
  const sources = items.flatMap((resource) => {
    const mode = parents.has(resource.namespace) ? modes.get(formatTypeName(resource)) : undefined;
    if (mode !== 'propagate' && mode !== 'allowPropagate') return [];
    if (!resource.isDeployable || isOurs(resource) || neverPropagates(resource)) return [];
    try {
      const reach = reachOf(resource, mode);
      const original = once(() => new Original(resource, config));
      return reach ? { resource, reach, original, size: once(() => fingerprint(resource.node).length) } : [];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report.warning(
        `not propagated, and its copies stay as they are: ${error.message}. Correct the annotation.`,
        resource,
      );
      unreadable.add(resource);
      return [];
    }
  });
  return { byNamespace: groupBy(sources, ({ resource }) => resource.namespace), unreadable };
}

/** By the copy's identity. The highest ancestor whose object may reach a namespace wins. */
export function place({ byNamespace }: Sources, tree: Tree, namespaces: Namespaces): Map<string, Placement> {
  const placements = new Map<string, Placement>();
  let bytes = 0;
  for (const namespace of tree.descendants) {
    const labels = once(() => namespaces.labelsOf(namespace));
    for (const source of tree
      .lineage(namespace)
      .slice(1)
      .reverse()
      .flatMap((ancestor) => byNamespace.get(ancestor) ?? [])) {
      const key = keyIn(namespace, source.resource);
      if (placements.has(key) || !source.reach(labels)) continue;
      placements.set(key, { source, namespace });
      bytes += source.size();
      if (placements.size > MAX_COPIES || bytes > MAX_COPIED_BYTES) {
        const limit = placements.size > MAX_COPIES ? `${MAX_COPIES} copies` : `${MAX_COPIED_BYTES >> 20} MiB of copies`;
        throw new InputError(
          `the tree calls for more than the limit of ${limit}; split the package, or narrow its types.`,
        );
      }
    }
  }
  return placements;
}

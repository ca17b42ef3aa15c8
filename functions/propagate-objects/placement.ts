/** Works out which source each namespace inherits under each name. Nothing is copied yet, so limits are cheap to check. */
import { formatTypeName, groupBy, memoized, once, type Resource } from '../../lib/krm';
import { idKey } from '../../lib/kube/object-id';
import { fingerprint } from '../../lib/yaml';
import { Original } from './copy';
import { outerDepthLabels } from './depths';
import { neverPropagates, type Reach, reachOf, UnreadableException } from './exceptions';
import { isOurs } from './hnc';
import { messages, type Run } from './messages';
import type { Mode } from './modes';
import { isSealedToNamespace, Tokens } from './namespace-bound';
import type { Namespaces } from './namespaces';
import { packageCrossing } from './packages';
import { ReachIndex } from './reach-index';
import type { Tree } from './tree';

const MAX_COPIES = 100_000;
const MAX_COPIED_MIB = 128;
const MAX_COPIED_BYTES = MAX_COPIED_MIB * 2 ** 20;

interface Source {
  readonly resource: Resource;
  readonly reach: Reach;
  readonly original: () => Original;
  readonly size: () => number;
}

export interface Placement {
  readonly source: Source;
  readonly namespace: string;
}

export interface Distribution {
  /** By the copy's identity. */
  readonly placements: ReadonlyMap<string, Placement>;
  /** The identities of the copies that only the depth labels of an external root rule out. */
  readonly ruledOutFromOutside: ReadonlySet<string>;
  /** The identities of those that are ruled out while some of their namespace's labels cannot be read. */
  readonly undecided: ReadonlySet<string>;
}

interface Sources {
  readonly byNamespace: ReadonlyMap<string, readonly Source[]>;
  /** Objects that are held back with a warning. Their copies stay as they are: a typing error should not delete them. */
  readonly frozen: ReadonlySet<Resource>;
}

/** The identity that the object would have in the namespace. */
export function keyIn(namespace: string, { group, kind, name }: Resource): string {
  return idKey({ group, kind, namespace, name });
}

export function findSources(
  { items, config, layout, report }: Run,
  tree: Tree,
  modes: ReadonlyMap<string, Mode>,
): Sources {
  const parents = new Set(tree.links.map(({ parent }) => parent));
  const frozen = new Set<Resource>();
  const crossesPackages = packageCrossing(layout, tree);
  const tokens = new Tokens(items, tree);

  /** Undefined for an object that goes nowhere. One that is held back gets a warning, and is frozen. */
  function allowedReach(resource: Resource, mode: Mode): Reach | undefined {
    try {
      const reach = reachOf(resource, mode);
      if (!reach) return undefined;
      if (isSealedToNamespace(resource)) report('sealed-to-namespace', { resource });
      else if (crossesPackages(resource, resource.namespace)) report('other-package', { resource });
      else return reach;
    } catch (error) {
      if (!(error instanceof UnreadableException)) throw error;
      report('unreadable-exception', { resource, reason: error.message });
    }
    frozen.add(resource);
    return undefined;
  }

  const sources = items.flatMap((resource): Source | [] => {
    const mode = parents.has(resource.namespace) ? modes.get(formatTypeName(resource)) : undefined;
    if (mode !== 'propagate' && mode !== 'allowPropagate') return [];
    if (!resource.isDeployable || isOurs(resource) || neverPropagates(resource)) return [];
    const reach = allowedReach(resource, mode);
    if (!reach) return [];
    const original = once(() => new Original(resource, config, tokens));
    return { resource, reach, original, size: once(() => fingerprint(resource.node).length) };
  });
  return { byNamespace: groupBy(sources, ({ resource }) => resource.namespace), frozen };
}

/** The highest ancestor whose object may reach a namespace wins. */
export function place({ byNamespace }: Sources, tree: Tree, namespaces: Namespaces): Distribution {
  const placements = new Map<string, Placement>();
  const ruledOutFromOutside = new Set<string>();
  const undecided = new Set<string>();
  const sourcesIn = memoized((ancestor: string) => new ReachIndex(byNamespace.get(ancestor) ?? []));
  let bytes = 0;
  for (const namespace of tree.descendants) {
    const outerLabels = outerDepthLabels(tree, namespace);
    const innerLabels = once(() => namespaces.labelsOf(namespace));
    const labels = once(() => new Map([...innerLabels(), ...outerLabels]));
    const hasUnreadLabels = once(() => namespaces.hasUnreadLabels(namespace));
    const ancestorsFromTop = tree.lineage(namespace).slice(1).reverse();
    const candidates = ancestorsFromTop
      .map((ancestor) => sourcesIn(ancestor))
      .flatMap((index) =>
        hasUnreadLabels() ? index.all : index.candidatesFor(() => [...innerLabels(), ...outerLabels]),
      );
    for (const source of candidates) {
      const key = keyIn(namespace, source.resource);
      if (placements.has(key)) continue;
      if (!source.reach.includes(labels)) {
        if (hasUnreadLabels()) undecided.add(key);
        else if (outerLabels.length > 0 && source.reach.includes(innerLabels)) ruledOutFromOutside.add(key);
        continue;
      }
      placements.set(key, { source, namespace });
      bytes += source.size();
      if (placements.size > MAX_COPIES) throw messages.failure('too-many-copies', { limit: `${MAX_COPIES} copies` });
      if (bytes > MAX_COPIED_BYTES)
        throw messages.failure('too-many-copies', { limit: `${MAX_COPIED_MIB} MiB of copies` });
    }
  }
  return { placements, ruledOutFromOutside, undecided };
}

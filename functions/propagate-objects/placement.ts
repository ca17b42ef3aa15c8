/** Works out which source each namespace inherits under each name. Nothing is copied yet, so limits are cheap to check. */
import { formatTypeName, groupBy, memoized, once, type Resource } from '../../lib/krm';
import type { Requirement } from '../../lib/kube/label-selector';
import { idKey } from '../../lib/kube/object-id';
import { fingerprint } from '../../lib/yaml';
import { CopyTemplate } from './copy';
import { builtInExclusion, selectorOf, UnreadableException } from './exceptions';
import { isPropagated } from '../../lib/kube/copies';
import { messages, type Run } from './messages';
import type { Mode, Modes } from './modes';
import { isSealedToNamespace, Tokens } from './namespace-bound';
import type { Namespaces } from './namespaces';
import { reachIndex } from './reach-index';
import type { NamespaceTree } from './tree';

const MAX_COPIES = 100_000;
const MAX_COPIED_MIB = 128;
const MAX_COPIED_BYTES = MAX_COPIED_MIB * 2 ** 20;

interface SourceObject {
  readonly resource: Resource;
  readonly selector: readonly Requirement[];
  readonly template: () => CopyTemplate;
  readonly size: () => number;
}

export interface Placement {
  readonly source: SourceObject;
  readonly namespace: string;
}

export interface Distribution {
  /** By the copy's identity. */
  readonly placements: ReadonlyMap<string, Placement>;
  /** The identities of the copies that are ruled out while some of their namespace's labels cannot be read. */
  readonly undecided: ReadonlySet<string>;
  /** Objects that are held back with a warning. Their copies stay as they are: a typing error should not delete them. */
  readonly frozen: ReadonlySet<Resource>;
}

/** The identity that the object would have in the namespace. */
export function keyIn(namespace: string, { group, kind, name }: Resource): string {
  return idKey({ group, kind, namespace, name });
}

/** Undefined for an object that goes nowhere. One that is held back gets a warning. */
function allowedSelector(
  { report }: Run,
  tree: NamespaceTree,
  resource: Resource,
  mode: Mode,
): Requirement[] | 'frozen' | undefined {
  try {
    const selector = selectorOf(resource, mode);
    if (!selector) return undefined;
    if (isSealedToNamespace(resource)) report('sealed-to-namespace', { resource });
    else if (tree.crossesPackages(resource, resource.namespace)) report('other-package', { resource });
    else return selector;
  } catch (error) {
    if (!(error instanceof UnreadableException)) throw error;
    report('unreadable-exception', { resource, reason: error.message });
  }
  return 'frozen';
}

function findSources(run: Run, tree: NamespaceTree, modes: Modes): { sources: SourceObject[]; frozen: Set<Resource> } {
  const parents = new Set(tree.links.map(({ parent }) => parent));
  const tokens = new Tokens(run.items, tree);
  const sources: SourceObject[] = [];
  const frozen = new Set<Resource>();
  for (const resource of run.items) {
    const mode = parents.has(resource.namespace) ? modes.get(formatTypeName(resource)) : undefined;
    if (mode !== 'propagate' && mode !== 'allowPropagate') continue;
    if (!resource.isDeployable || isPropagated(resource)) continue;
    const reason = builtInExclusion(resource);
    if (reason !== undefined) {
      run.report('never-propagated', { resource, reason });
      continue;
    }
    const selector = allowedSelector(run, tree, resource, mode);
    const template = once(() => new CopyTemplate(resource, run.settings, tokens));
    const size = once(() => fingerprint(resource.node).length);
    if (selector === 'frozen') frozen.add(resource);
    else if (selector) sources.push({ resource, selector, template, size });
  }
  return { sources, frozen };
}

/** The highest ancestor whose object may reach a namespace wins. */
export function place(run: Run, tree: NamespaceTree, modes: Modes, namespaces: Namespaces): Distribution {
  const { sources, frozen } = findSources(run, tree, modes);
  const byNamespace = groupBy(sources, ({ resource }) => resource.namespace);
  const indexOf = memoized((ancestor: string) => reachIndex(byNamespace.get(ancestor) ?? []));
  const placements = new Map<string, Placement>();
  const undecided = new Set<string>();
  let bytes = 0;
  for (const namespace of tree.descendants) {
    const labels = once(() => namespaces.labelsOf(namespace));
    const hasUnreadLabels = namespaces.hasUnreadLabels(namespace);
    const ancestorsFromTop = tree.lineage(namespace).slice(1).reverse();
    const candidates = ancestorsFromTop.flatMap((ancestor) =>
      hasUnreadLabels ? (byNamespace.get(ancestor) ?? []) : indexOf(ancestor)(labels),
    );
    for (const source of candidates) {
      const isReached = source.selector.every(({ key, holds }) => holds(labels().get(key)));
      if (!isReached) {
        if (hasUnreadLabels) undecided.add(keyIn(namespace, source.resource));
        continue;
      }
      const key = keyIn(namespace, source.resource);
      if (placements.has(key)) continue;
      placements.set(key, { source, namespace });
      bytes += source.size();
      if (placements.size > MAX_COPIES) throw messages.failure('too-many-copies', { limit: `${MAX_COPIES} copies` });
      if (bytes > MAX_COPIED_BYTES)
        throw messages.failure('too-many-copies', { limit: `${MAX_COPIED_MIB} MiB of copies` });
    }
  }
  return { placements, undecided, frozen };
}

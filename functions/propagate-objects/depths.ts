/** HNC's depth labels, which tell a namespace's ancestors and how far away each is. */
import { LABELS, type Resource } from '../../lib/krm';
import { entriesOf, textOf } from '../../lib/yaml';
import { DEPTH_SUFFIX, SYSTEM_NAMESPACES } from './hnc';
import type { Run } from './messages';
import { isAnchor, type NamespaceTree } from './tree';

/** The labels for the ancestors above an externally managed root: the root's own, plus the distance to it. */
function outerDepthLabels(tree: NamespaceTree, namespace: string): [string, string][] {
  const root = tree.externalRootOf(namespace);
  if (!root) return [];
  const distance = tree.lineage(namespace).length - 1;
  const outer = entriesOf(root.nodeAt(...LABELS)).filter(
    ([key]) => key.endsWith(DEPTH_SUFFIX) && key !== root.name + DEPTH_SUFFIX,
  );
  return outer.map(([key, value]) => {
    const text = textOf(value) ?? '';
    // HNC too takes anything but a number for 0.
    const depthOfRoot = /^\d+$/.test(text) ? Number(text) : 0;
    return [key, String(depthOfRoot + distance)];
  });
}

export function depthLabels(tree: NamespaceTree, namespace: string): Map<string, string> {
  const inner = tree.lineage(namespace).map((ancestor, depth) => [ancestor + DEPTH_SUFFIX, String(depth)] as const);
  return new Map([...inner, ...outerDepthLabels(tree, namespace)]);
}

function writeOn(tree: NamespaceTree, object: Resource): void {
  if (tree.isExternal(object.name)) {
    // Its other depth labels are its manager's.
    object.set([...LABELS, object.name + DEPTH_SUFFIX], '0');
    return;
  }
  const wanted = depthLabels(tree, object.name);
  for (const [key, depth] of wanted) object.set([...LABELS, key], depth);
  const stale = entriesOf(object.nodeAt(...LABELS)).filter(([key]) => key.endsWith(DEPTH_SUFFIX) && !wanted.has(key));
  object.remove(...stale.map(([key]) => [...LABELS, key]));
}

/** Config Sync makes these labels itself in a hierarchical repository, and refuses them in the files there. */
function warnInHierarchicalRepository({ items, layout, report }: Run, labelled: ReadonlySet<Resource>): void {
  const resource = items.find((item) => (labelled.has(item) || isAnchor(item)) && layout.isInHierarchy(item));
  if (resource) report('tree-labels-refused', { resource });
}

export function writeDepthLabels(run: Run, tree: NamespaceTree, namespaces: ReadonlySet<Resource>): void {
  for (const resource of namespaces) {
    writeOn(tree, resource);
    const { name } = resource;
    if (SYSTEM_NAMESPACES.includes(name) && tree.lineage(name).length > 1)
      run.report('system-namespace', { resource, effect: `its ancestors' depth labels go on "${name}"` });
  }
  warnInHierarchicalRepository(run, namespaces);
}

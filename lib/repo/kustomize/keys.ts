/** kustomize reads the keys of a kustomization in any letter case, so `patchesJSON6902` works and is found in the wild. */
import { entriesOf, Mapping, type Node, Sequence } from '../../yaml';

export const PATCH_KEYS = ['patches', 'patchesStrategicMerge', 'patchesJson6902'] as const;
export type PatchKey = (typeof PATCH_KEYS)[number];

/** Their keys are the user's. */
const USERS_MAPS = ['commonLabels', 'commonAnnotations', 'pairs'];

/** Of the keys that are read here, those with a capital in them. */
const CAMEL_CASE = [
  ...PATCH_KEYS,
  ...USERS_MAPS,
  ...['apiVersion', 'namePrefix', 'nameSuffix', 'configMapGenerator', 'secretGenerator', 'helmCharts', 'buildMetadata'],
  ...['labelSelector', 'annotationSelector', 'fieldPath', 'fieldPaths', 'sourceValue'],
];
const USUAL_SPELLING = new Map(CAMEL_CASE.map((key) => [key.toLowerCase(), key]));

function usualSpelling(key: string): string {
  return USUAL_SPELLING.get(key.toLowerCase()) ?? key.toLowerCase();
}

/** The same node, unless it has a key that is spelt otherwise, which few have. */
export function withUsualKeys(node: Node): Node {
  if (!hasUnusualKey(node)) return node;
  if (node instanceof Sequence) return Sequence.of(node.items.map(withUsualKeys));
  return Mapping.of(
    entriesOf(node).map(([written, value]) => {
      const key = usualSpelling(written);
      return [key, USERS_MAPS.includes(key) ? value : withUsualKeys(value)];
    }),
  );
}

function hasUnusualKey(node: Node): boolean {
  if (node instanceof Sequence) return node.items.some(hasUnusualKey);
  return (
    node instanceof Mapping && (node.keys.some((key) => key !== usualSpelling(key)) || node.values.some(hasUnusualKey))
  );
}

/** kustomize reads the keys of a kustomization in any letter case, so `patchesJSON6902` works and is found in the wild. */
import { Mapping, type Node, Sequence } from '../../../yaml';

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

export function withUsualKeys(node: Node): Node {
  if (node instanceof Sequence) return Sequence.of(node.items.map(withUsualKeys));
  if (!(node instanceof Mapping)) return node;
  return Mapping.of(
    node.entries().map(([written, value]) => {
      const key = USUAL_SPELLING.get(written.toLowerCase()) ?? written.toLowerCase();
      return [key, USERS_MAPS.includes(key) ? value : withUsualKeys(value)];
    }),
  );
}

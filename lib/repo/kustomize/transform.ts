/** What a kustomization does to the objects that it has gathered, as far as that bears on roles and evidence. */
import { ANNOTATIONS, LABELS } from '../../krm';
import { entriesOf, getIn, itemsOf, type Node, type Path, textIn } from '../../yaml';
import { isClusterScoped, type BuildItem, rememberingId, withDoubt, withReferences, withValue } from './build-item';
import type { Kustomization } from './kustomization';
import { applyMarkingPlugin } from './marks';
import { applyPatchEntry, applyPatches } from './patches';
import { type KustomizationIn, pluginsOf } from './plugins';
import { applyReplacements, noteVariables } from './replacements';
import { idsOf } from './targets';

/**
 * What kustomize takes for one kustomization: a file, and then perhaps a syncer's object. Flux and Argo CD write their keys
 * into that file before they build it, so their lists are appended to its own, and their other values replace its own.
 */
export type Layers = readonly Kustomization[];

export const SCALABLE_KINDS = ['Deployment', 'ReplicaSet', 'ReplicationController', 'StatefulSet'];
const NEVER_RENAMED = ['APIService', 'CustomResourceDefinition', 'Namespace'];
const HARMLESS_BUILTIN_PLUGINS = [
  'AnnotationsTransformer',
  'HashTransformer',
  'ImageTagTransformer',
  'LabelTransformer',
];
/** These have the keys of an entry under `patches`. */
const PATCHING_BUILTIN_PLUGINS = ['PatchJson6902Transformer', 'PatchTransformer'];
/** In the annotation that says how to start a function: a program `truce-<name>` or an image `krm-truce/<name>`. */
const OWN_FUNCTION = /(\bpath: *["']?(\S*\/)?truce-|\bkrm-truce\/)[a-z-]+/;
const REPLICAS = ['spec', 'replicas'];

function inNamespace(object: BuildItem, namespace: string | undefined): BuildItem {
  if (namespace === undefined || isClusterScoped(object.built)) return object;
  return withValue(rememberingId(object), ['metadata', 'namespace'], namespace);
}

function renamed(object: BuildItem, prefix = '', suffix = ''): BuildItem {
  if (prefix + suffix === '' || NEVER_RENAMED.includes(object.built.kind)) return object;
  const withName = (old: BuildItem, name: string): BuildItem =>
    withValue(rememberingId(old), ['metadata', 'name'], name);
  // These are two steps to kustomize, which remembers the name between them too.
  let result = object;
  if (prefix) result = { ...withName(result, prefix + result.built.name), prefixes: [...result.prefixes, prefix] };
  if (suffix) result = { ...withName(result, result.built.name + suffix), suffixes: [...result.suffixes, suffix] };
  return result;
}

/** The labels and annotations that every object gets. Later patches may select by them. */
function commonMetadata(kustomization: Kustomization): [Path, Node][] {
  const labelMaps = [
    ...itemsOf(kustomization.get('labels')).map((each) => getIn(each, ['pairs'])),
    kustomization.get('commonLabels'),
  ];
  const under = (map: Path, pairs: Node | undefined): [Path, Node][] =>
    entriesOf(pairs).map(([key, value]) => [[...map, key], value]);
  return [
    ...labelMaps.flatMap((pairs) => under(LABELS, pairs)),
    ...under(ANNOTATIONS, kustomization.get('commonAnnotations')),
  ];
}

function applyMetadata(layers: Layers, objects: readonly BuildItem[]): readonly BuildItem[] {
  const prefix = layers.map((each) => each.text('namePrefix')).findLast(Boolean);
  const suffix = layers.map((each) => each.text('nameSuffix')).findLast(Boolean);
  const namespace = layers.map((each) => each.namespace).findLast(Boolean);
  const common = layers.flatMap(commonMetadata);
  if ((prefix ?? suffix ?? namespace) === undefined && common.length === 0) return objects;
  return objects.map((object) => {
    const moved = renamed(inNamespace(object, namespace), prefix, suffix);
    return common.reduce((marked, [path, value]) => withValue(marked, path, value), moved);
  });
}

function applyReplicas(kustomization: Kustomization, objects: readonly BuildItem[]): readonly BuildItem[] {
  return kustomization.entries('replicas', 'a replicas entry').reduce((all, [node, entry]) => {
    const isMeant = (object: BuildItem): boolean =>
      SCALABLE_KINDS.includes(object.built.kind) && idsOf(object).some(({ name }) => name === textIn(node, 'name'));
    const scaled = (object: BuildItem): BuildItem =>
      withReferences(withValue(object, REPLICAS, getIn(node, ['count']) ?? 0), [
        { entry, pattern: REPLICAS, effect: 'sets' },
      ]);
    return all.map((object) => (isMeant(object) ? scaled(object) : object));
  }, objects);
}

function isBuiltinPlugin(config: Node, kinds: readonly string[]): boolean {
  return textIn(config, 'apiVersion') === 'builtin' && kinds.includes(textIn(config, 'kind') ?? '');
}

/** Our own functions act on the build as they would on the files, and some built-in plugins touch no evidence. */
function isHarmless(config: Node): boolean {
  const launch = textIn(config, ...ANNOTATIONS, 'config.kubernetes.io/function') ?? '';
  return OWN_FUNCTION.test(launch) || isBuiltinPlugin(config, HARMLESS_BUILTIN_PLUGINS);
}

function applyPlugins(
  kustomization: Kustomization,
  objects: readonly BuildItem[],
  kustomizationIn: KustomizationIn,
): readonly BuildItem[] {
  const { configs, unseen } = pluginsOf(kustomization, 'transformers', kustomizationIn);
  const doubting = (all: readonly BuildItem[], plugin: string): readonly BuildItem[] => {
    const doubt = kustomization.describe(`the transformer ${plugin}`);
    return all.map((object) => withDoubt(object, doubt));
  };
  const transformed = configs.reduce((all, config) => {
    if (isBuiltinPlugin(config, PATCHING_BUILTIN_PLUGINS)) {
      return applyPatchEntry(kustomization, all, config, kustomization.entryAt(['transformers'], 'a transformer'));
    }
    return isHarmless(config) ? applyMarkingPlugin(config, all) : doubting(all, textIn(config, 'kind') ?? '');
  }, objects);
  return unseen.reduce(doubting, transformed);
}

/** The steps come in kustomize's order. The result lines up with `gathered`. */
export function transform(
  layers: Layers,
  gathered: readonly BuildItem[],
  kustomizationIn: KustomizationIn,
): readonly BuildItem[] {
  let objects = gathered;
  for (const layer of layers) objects = applyPatches(layer, objects, 'patchesStrategicMerge');
  for (const layer of layers) objects = applyPatches(layer, objects, 'patches');
  objects = applyMetadata(layers, objects);
  for (const layer of layers) objects = applyPatches(layer, objects, 'patchesJson6902');
  for (const layer of layers) objects = applyReplicas(layer, objects);
  for (const layer of layers) objects = applyReplacements(layer, objects);
  for (const layer of layers) objects = applyPlugins(layer, objects, kustomizationIn);
  for (const layer of layers) objects = noteVariables(layer, objects);
  return objects;
}

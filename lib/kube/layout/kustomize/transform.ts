/** What a kustomization does to the objects that it has gathered, as far as that bears on roles and evidence. */
import { ANNOTATIONS, LABELS } from '../../../krm';
import { entriesOf, getIn, itemsOf, type Node, type Path, textIn } from '../../../yaml';
import { isClusterScoped, type Staged, rememberingId, withDoubt, withReferences, withValue } from './staged';
import type { Kustomization } from './kustomization';
import { applyMarkingPlugin } from './marks';
import { applyPatchEntry, applyPatches } from './patches';
import { type KustomizationIn, pluginsOf } from './plugins';
import { applyReplacements, noteVariables } from './replacements';
import { idsOf } from './targets';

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

function inNamespace(object: Staged, namespace: string | undefined): Staged {
  if (namespace === undefined || isClusterScoped(object.built)) return object;
  return withValue(rememberingId(object), ['metadata', 'namespace'], namespace);
}

function renamed(object: Staged, prefix = '', suffix = ''): Staged {
  if (prefix + suffix === '' || NEVER_RENAMED.includes(object.built.kind)) return object;
  const withName = (old: Staged, name: string): Staged => withValue(rememberingId(old), ['metadata', 'name'], name);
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

function applyMetadata(kustomization: Kustomization, objects: readonly Staged[]): readonly Staged[] {
  const prefix = kustomization.text('namePrefix');
  const suffix = kustomization.text('nameSuffix');
  const common = commonMetadata(kustomization);
  if ((prefix ?? suffix ?? kustomization.namespace) === undefined && common.length === 0) return objects;
  return objects.map((object) => {
    const moved = renamed(inNamespace(object, kustomization.namespace), prefix, suffix);
    return common.reduce((marked, [path, value]) => withValue(marked, path, value), moved);
  });
}

function applyReplicas(kustomization: Kustomization, objects: readonly Staged[]): readonly Staged[] {
  return kustomization.entries('replicas', 'a replicas entry').reduce((all, [node, entry]) => {
    const isMeant = (object: Staged): boolean =>
      SCALABLE_KINDS.includes(object.built.kind) && idsOf(object).some(({ name }) => name === textIn(node, 'name'));
    const scaled = (object: Staged): Staged =>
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
  objects: readonly Staged[],
  kustomizationIn: KustomizationIn,
): readonly Staged[] {
  const { configs, unseen } = pluginsOf(kustomization, 'transformers', kustomizationIn);
  const doubting = (all: readonly Staged[], plugin: string): readonly Staged[] => {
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
  kustomization: Kustomization,
  gathered: readonly Staged[],
  kustomizationIn: KustomizationIn,
): readonly Staged[] {
  let objects = applyPatches(kustomization, gathered, 'patchesStrategicMerge');
  objects = applyPatches(kustomization, objects, 'patches');
  objects = applyMetadata(kustomization, objects);
  objects = applyPatches(kustomization, objects, 'patchesJson6902');
  objects = applyReplicas(kustomization, objects);
  objects = applyReplacements(kustomization, objects);
  objects = applyPlugins(kustomization, objects, kustomizationIn);
  return noteVariables(kustomization, objects);
}

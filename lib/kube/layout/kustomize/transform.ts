/** What a kustomization does to the objects that it has gathered, as far as that bears on roles and evidence. */
import { ANNOTATIONS, LABELS, once } from '../../../krm';
import { entriesOf, getIn, itemsOf, type Node, type Path, textIn } from '../../../yaml';
import { KnownKinds } from '../../kinds';
import { type Built, rememberingId, withDoubt, withReferences, withValue } from './built';
import type { Kustomization } from './kustomization';
import { applyPatches } from './patches';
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
const REPLICAS = ['spec', 'replicas'];

const builtinKinds = once(() => new KnownKinds([]));

function inNamespace(object: Built, namespace: string | undefined): Built {
  if (namespace === undefined || builtinKinds().isNamespaced(object.built) === false) return object;
  return withValue(rememberingId(object), ['metadata', 'namespace'], namespace);
}

function renamed(object: Built, prefix = '', suffix = ''): Built {
  if (prefix + suffix === '' || NEVER_RENAMED.includes(object.built.kind)) return object;
  const withName = (old: Built, name: string): Built => withValue(rememberingId(old), ['metadata', 'name'], name);
  const prefixed = prefix
    ? { ...withName(object, prefix + object.built.name), prefixes: [...object.prefixes, prefix] }
    : object;
  return suffix
    ? { ...withName(prefixed, prefixed.built.name + suffix), suffixes: [...object.suffixes, suffix] }
    : prefixed;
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

function applyMetadata(kustomization: Kustomization, objects: readonly Built[]): Built[] {
  const prefix = kustomization.text('namePrefix');
  const suffix = kustomization.text('nameSuffix');
  const common = commonMetadata(kustomization);
  return objects.map((object) => {
    const moved = renamed(inNamespace(object, kustomization.namespace), prefix, suffix);
    return common.reduce((marked, [path, value]) => withValue(marked, path, value), moved);
  });
}

function applyReplicas(kustomization: Kustomization, objects: readonly Built[]): readonly Built[] {
  return kustomization.entries('replicas', 'a replicas entry').reduce((all, [node, entry]) => {
    const isMeant = (object: Built): boolean =>
      SCALABLE_KINDS.includes(object.built.kind) && idsOf(object).some(({ name }) => name === textIn(node, 'name'));
    const scaled = (object: Built): Built =>
      withReferences(withValue(object, REPLICAS, getIn(node, ['count']) ?? 0), [
        { entry, pattern: REPLICAS, effect: 'sets' },
      ]);
    return all.map((object) => (isMeant(object) ? scaled(object) : object));
  }, objects);
}

/** Our own functions act on the build as they would on the files, and some built-in plugins touch no evidence. */
function isHarmless(config: Node): boolean {
  const launch = textIn(config, ...ANNOTATIONS, 'config.kubernetes.io/function') ?? '';
  if (/(\bpath: *["']?(\S*\/)?truce-|\bkrm-truce\/)[a-z-]+/.test(launch)) return true;
  return textIn(config, 'apiVersion') === 'builtin' && HARMLESS_BUILTIN_PLUGINS.includes(textIn(config, 'kind') ?? '');
}

function applyPlugins(
  kustomization: Kustomization,
  objects: readonly Built[],
  kustomizationIn: KustomizationIn,
): readonly Built[] {
  const { configs, unseen } = pluginsOf(kustomization, 'transformers', kustomizationIn);
  const [plugin] = [
    ...configs.filter((config) => !isHarmless(config)).map((config) => textIn(config, 'kind') ?? ''),
    ...unseen,
  ];
  if (plugin === undefined) return objects;
  const doubt = kustomization.describe(`the transformer ${plugin}`);
  return objects.map((object) => withDoubt(object, doubt));
}

/** The steps come in kustomize's order. The result lines up with `gathered`. */
export function transform(
  kustomization: Kustomization,
  gathered: readonly Built[],
  kustomizationIn: KustomizationIn,
): readonly Built[] {
  let objects = applyPatches(kustomization, gathered, 'patchesStrategicMerge');
  objects = applyPatches(kustomization, objects, 'patches');
  objects = applyMetadata(kustomization, objects);
  objects = applyPatches(kustomization, objects, 'patchesJson6902');
  objects = applyReplicas(kustomization, objects);
  objects = applyReplacements(kustomization, objects);
  objects = applyPlugins(kustomization, objects, kustomizationIn);
  return noteVariables(kustomization, objects);
}

/** Labels and annotations that a build gets from elsewhere than a kustomization's `labels` and the like. */
import { ANNOTATIONS, LABELS, type Resource } from '../../krm';
import { entriesOf, getIn, isTrue, itemsOf, type Node, type Path, textIn } from '../../yaml';
import { MANAGED_BY } from '../../kube/keys';
import type { Kustomization } from './kustomization';
import { type BuildItem, withValue } from './build-item';
import { versionOf } from './targets';

/** The built-in plugins, and the map that each fills. Its config holds the pairs under that map's name. */
const MAPS = new Map<string | undefined, Path>([
  ['LabelTransformer', LABELS],
  ['AnnotationsTransformer', ANNOTATIONS],
]);

function reaches(fieldSpec: Node, map: Path, object: Resource): boolean {
  const type = { group: object.group, version: versionOf(object), kind: object.kind };
  const isOfType = Object.entries(type).every(([key, value]) => ['', value].includes(textIn(fieldSpec, key) ?? ''));
  // During a build every object has annotations, namely kustomize's own.
  const hasMap = map === ANNOTATIONS || object.nodeAt(...map) !== undefined || isTrue(getIn(fieldSpec, ['create']));
  return isOfType && hasMap && textIn(fieldSpec, 'path')?.replace(/^\//, '') === map.join('/');
}

/** Applies a LabelTransformer or an AnnotationsTransformer to the objects' own metadata. Any other config does nothing. */
export function applyMarkingPlugin(config: Node, objects: readonly BuildItem[]): readonly BuildItem[] {
  const map = MAPS.get(textIn(config, 'kind'));
  if (!map) return objects;
  const pairs = entriesOf(getIn(config, map.slice(-1)));
  const fieldSpecs = itemsOf(getIn(config, ['fieldSpecs']));
  return objects.map((object) =>
    fieldSpecs.some((fieldSpec) => reaches(fieldSpec, map, object.built))
      ? pairs.reduce((marked, [key, value]) => withValue(marked, [...map, key], value), object)
      : object,
  );
}

/** `buildMetadata` counts only in the kustomization that is built, not in a base. The label's real value ends in a version. */
export function applyBuildMetadata(root: Kustomization, objects: readonly BuildItem[]): readonly BuildItem[] {
  if (!root.texts('buildMetadata').includes('managedByLabel')) return objects;
  return objects.map((object) => withValue(object, [...LABELS, MANAGED_BY], 'kustomize'));
}

/** Argo CD writes a source's `kustomize` settings into the kustomization, with `kustomize edit`. */
import type { Resource } from '../../../krm';
import {
  child,
  entriesOf,
  getIn,
  isTrue,
  itemsOf,
  Mapping,
  type Node,
  Sequence,
  textIn,
  textOf,
  toMapping,
  toNode,
} from '../../../yaml';
import { appendTo, editKustomization } from '../../edit-kustomization';
import { Unbuildable } from '../../site';
import { kustomizationIn, pathIn } from '../../source';
import { isSet, settingIn, textsIn } from '../settings';
import type { ApplicationSource, Folder } from './source';
import { withVariables } from './variables';

/** `NAME=NEW_NAME:TAG@DIGEST`, of which only one name is needed. A port is not a tag. */
const IMAGE = /^(?:(?<name>[^=]*)=)?(?<image>.*?)(?::(?<newTag>[^:/@]*))?(?:@(?<digest>.*))?$/s;

function entryNamed(kustomization: Mapping, key: string, name: string | undefined): Node | undefined {
  return itemsOf(kustomization.get(key)).find((each) => textIn(each, 'name') === name);
}

/** The entry replaces the list's own of that name. */
function withEntry(kustomization: Mapping, key: string, entry: Mapping): Mapping {
  const old = entryNamed(kustomization, key, textIn(entry, 'name'));
  const others = itemsOf(kustomization.get(key)).filter((each) => each !== old);
  return kustomization.with(key, Sequence.of([...others, entry]));
}

function withImage(kustomization: Mapping, written: string): Mapping {
  const { name, image, newTag, digest } = IMAGE.exec(written)?.groups ?? {};
  const old = entryNamed(kustomization, 'images', name ?? image);
  const stated = Object.entries({ newName: name === undefined ? undefined : image, newTag, digest });
  const fields = stated.map(([key, value]) => [key, value === '*' ? textIn(old, key) : value] as const);
  return withEntry(kustomization, 'images', toMapping({ name: name ?? image, ...Object.fromEntries(fields) }));
}

/** The count may be written as a string. */
function withReplicas(kustomization: Mapping, replicas: Node): Mapping {
  const count = Number(textIn(replicas, 'count') ?? 0);
  return withEntry(kustomization, 'replicas', toMapping({ name: textIn(replicas, 'name'), count }));
}

function pairsIn(map: Node | undefined, expand: (value: string) => string): [string, Node][] {
  return entriesOf(map).map(([key, value]) => [key, toNode(expand(textOf(value) ?? ''))]);
}

function withPairs(kustomization: Mapping, key: string, pairs: [string, Node][], isForced: boolean): Mapping {
  if (pairs.length === 0) return kustomization;
  const own = kustomization.get(key);
  const [taken] = pairs.find(([name]) => child(own, name)) ?? [];
  if (taken !== undefined && !isForced) {
    throw new Unbuildable('broken', `both it and its kustomization have ${taken} in ${key}`);
  }
  return kustomization.with(key, Mapping.of([...entriesOf(own), ...pairs]));
}

function withMetadata(kustomization: Mapping, source: ApplicationSource): Mapping {
  const setting = (key: string): Node | undefined => getIn(source.settings, ['kustomize', key]);
  const isOn = (key: string): boolean => isTrue(setting(key));
  const expand = (value: string): string => withVariables(value, source);

  const annotations = pairsIn(setting('commonAnnotations'), isOn('commonAnnotationsEnvsubst') ? expand : String);
  const annotated = withPairs(kustomization, 'commonAnnotations', annotations, isOn('forceCommonAnnotations'));
  const labels = pairsIn(setting('commonLabels'), expand);
  if (labels.length === 0 || !isOn('labelWithoutSelector')) {
    return withPairs(annotated, 'commonLabels', labels, isOn('forceCommonLabels'));
  }
  const entry = toMapping({ pairs: Mapping.of(labels), includeTemplates: isOn('labelIncludeTemplates') });
  return appendTo(annotated, 'labels', [entry]);
}

function withSettings(kustomization: Mapping, source: ApplicationSource, { files, path }: Folder): Mapping {
  const settings = child(source.settings, 'kustomize');
  let edited = withMetadata(kustomization, source);
  for (const key of ['namePrefix', 'nameSuffix', 'namespace']) {
    const value = settingIn(settings, key);
    if (value !== undefined) edited = edited.with(key, toNode(value));
  }
  for (const image of textsIn(settings, 'images')) edited = withImage(edited, withVariables(image, source));
  edited = itemsOf(child(settings, 'replicas')).reduce(withReplicas, edited);
  edited = appendTo(edited, 'patches', itemsOf(child(settings, 'patches')));

  const listed = textsIn(kustomization, 'components');
  const components = textsIn(settings, 'components')
    .filter((component) => !listed.includes(component))
    .filter((component) => !isTrue(child(settings, 'ignoreMissingComponents')) || files(pathIn(path, component)));
  return appendTo(edited, 'components', components.map(toNode));
}

export function buildKustomization(source: ApplicationSource, folder: Folder): Promise<readonly Resource[]> {
  const { files, path } = folder;
  if (kustomizationIn(files, path) === undefined) throw new Unbuildable('broken', `${path} has no kustomization`);
  const edited = isSet(child(source.settings, 'kustomize'))
    ? editKustomization(files, path, (kustomization) => withSettings(kustomization, source, folder))
    : files;
  // That is a setting of the server. Where a kustomization names a chart, it has to be on.
  return source.site.kustomize({ source: edited, folder: path, enablesHelm: true });
}

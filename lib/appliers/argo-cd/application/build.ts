/** Builds each of an Application's sources with the tool that Argo CD would choose, and joins the results. */
import type { Resource } from '../../../krm';
import { KnownKinds } from '../../../kube/kinds';
import { idKey } from '../../../kube/object-id';
import { child, getIn, Mapping } from '../../../yaml';
import { type Site, Unbuildable } from '../../site';
import { fileAt, kustomizationIn, pathIn } from '../../source';
import { awaitAll } from '../faults';
import { isSynced } from '../markers';
import { isSet, settingIn } from '../settings';
import { sourcesIn } from '../sources';
import { buildLocalChart, buildRemoteChart } from './helm';
import { readReferencedValues } from './helm-values';
import { buildKustomization } from './kustomize';
import { buildPlainFolder } from './plain-folder';
import { type ApplicationSource, dependOnAll, type Folder, folderOf, withOverrides } from './source';

type Tool = (source: ApplicationSource, folder: Folder) => readonly Resource[] | Promise<readonly Resource[]>;

/** Nothing says which files a plugin reads, so all in its folder count. */
function refusePlugin(_: ApplicationSource, folder: Folder): never {
  dependOnAll(folder);
  throw new Unbuildable('out-of-reach', 'a plugin builds it');
}

const TOOLS: Readonly<Record<string, Tool>> = {
  kustomize: buildKustomization,
  helm: buildLocalChart,
  directory: buildPlainFolder,
  plugin: refusePlugin,
};

function toolFor({ settings }: ApplicationSource, { files, path }: Folder): Tool {
  // An empty block counts only for a plugin, where it asks Argo CD to find one.
  const [named, rival] = Object.entries(TOOLS).filter(([key]) =>
    key === 'plugin' ? child(settings, key) instanceof Mapping : isSet(child(settings, key)),
  );
  if (named && rival) throw new Unbuildable('broken', `its source has both ${named[0]} and ${rival[0]}`);
  if (named) return named[1];
  if (kustomizationIn(files, path) !== undefined) return buildKustomization;
  return fileAt(files, pathIn(path, 'Chart.yaml')) ? buildLocalChart : buildPlainFolder;
}

async function buildSource(written: ApplicationSource): Promise<readonly Resource[]> {
  readReferencedValues(written);
  const has = (key: string): boolean => settingIn(written.settings, key) !== undefined;
  if (has('chart')) return buildRemoteChart(written);
  if (has('ref') && !has('path')) return [];
  const folder = folderOf(written);
  const source = withOverrides(written, folder);
  return toolFor(source, folder)(source, folder);
}

function lastOfEach(objects: readonly Resource[], defaultNamespace: string): readonly Resource[] {
  if (objects.length < 2) return objects;
  const kinds = new KnownKinds(objects);
  const keyOf = (object: Resource): string => {
    const { group, kind, name } = object;
    const namespace = kinds.isNamespaced(object) === false ? '' : object.namespace || defaultNamespace;
    return idKey({ group, kind, namespace, name });
  };
  return [...new Map(objects.map((object) => [keyOf(object), object])).values()];
}

export async function buildApplication(application: Resource, site: Site): Promise<readonly Resource[]> {
  const spec = application.nodeAt('spec');
  const siblings = sourcesIn(spec).map((source) => getIn(spec, source));
  if (siblings.length === 0) throw new Unbuildable('broken', 'it has no source');
  const builds = await awaitAll(siblings.map((settings) => buildSource({ application, settings, siblings, site })));
  // A hook may leave its name to the server, and then it cannot be followed from one sync to the next.
  const named = builds.flat().filter(({ isObject }) => isObject);
  return lastOfEach(named, settingIn(spec, 'destination', 'namespace') ?? '').filter(isSynced);
}

/** A sync whose source is a Helm chart. Config Sync applies what `helm template` prints, and stores no release. */
import type { Resource } from '../../krm';
import { KnownKinds } from '../../kube/kinds';
import { isAbsent, isTrue, type Node, textIn, writeDocuments } from '../../yaml';
import { type Site, Unbuildable } from '../site';
import { fileOfText, type SourceFile } from '../source';
import { inNamespace } from '../../kube/namespace';
import { defaultNamespaceOf, setting } from './settings';

/** What Helm calls a release that is given no name. */
const UNNAMED_RELEASE = 'release-name';

async function valuesFrom(site: Site, { namespace }: Resource, reference: Node): Promise<SourceFile> {
  const name = textIn(reference, 'name') ?? '';
  const key = textIn(reference, 'dataKey') ?? 'values.yaml';
  const configMap = await site.find({ group: '', kind: 'ConfigMap', namespace, name });
  if (!configMap) throw new Unbuildable('out-of-reach', `its values are in the ConfigMap ${name}, which is not in git`);
  const text = configMap.text('data', key);
  if (text === undefined) throw new Unbuildable('broken', `the ConfigMap ${name} has no key ${key}`);
  return fileOfText(text);
}

export async function buildChart(site: Site, sync: Resource): Promise<readonly Resource[]> {
  const [repository, name, version] = ['repo', 'chart', 'version'].map((key) => setting(sync, 'helm', key));
  if (repository === undefined || name === undefined) {
    throw new Unbuildable('broken', 'it lacks spec.helm.repo or spec.helm.chart');
  }
  const references = sync.list('spec', 'helm', 'valuesFileRefs');
  const values = await Promise.all(references.map((reference) => valuesFrom(site, sync, reference)));
  const inline = sync.nodeAt('spec', 'helm', 'values');
  if (inline && !isAbsent(inline)) values.push(fileOfText(writeDocuments([inline])));

  const forced = setting(sync, 'helm', 'deployNamespace');
  const objects = await site.helm({
    chart: { repository, name, version: version === 'latest' ? undefined : version },
    release: setting(sync, 'helm', 'releaseName') ?? UNNAMED_RELEASE,
    namespace: setting(sync, 'helm', 'namespace') ?? defaultNamespaceOf(sync),
    values,
    flags: isTrue(sync.nodeAt('spec', 'helm', 'includeCRDs')) ? ['--include-crds'] : [],
  });
  if (forced === undefined) return objects;
  const kinds = new KnownKinds(objects);
  return objects.map((object) => (kinds.isNamespaced(object) === false ? object : inNamespace(object, forced)));
}

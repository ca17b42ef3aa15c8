/** From a HelmRelease to its chart. */
import { posix } from 'node:path';
import { describeId, type Resource } from '../../../krm';
import { isFinal, type ObjectId } from '../../../kube/object-id';
import { child, fingerprint, isTrue, itemsOf, type Node, Stream, textIn } from '../../../yaml';
import { type Chart, type Site, Unbuildable } from '../../site';
import { fileAt, pathIn, pathsIn, type Source, type SourceFile } from '../../source';
import { referredTo } from '../references';
import { findSource, pathInSource, refusal, SOURCES } from '../sources';
import { copyOfFile, sourceOfCopies, wholeOf } from '../sources/copies';
import { settingIn } from '../setting';

export interface ChartWithValues {
  readonly chart: Chart;
  /** They go under the HelmRelease's own values. */
  readonly values: readonly SourceFile[];
}

/** Throws `Unbuildable`. */
type OpenChart = () => ChartWithValues;

const OWN_VALUES = 'values.yaml';

function unseen(id: ObjectId): OpenChart {
  return refusal('out-of-reach', `its chart comes from ${describeId(id)}, which is not in the repository`);
}

function remote(repository: string, name: string, version: string | undefined): OpenChart {
  if (![repository, name, version ?? ''].every(isFinal)) {
    return refusal('out-of-reach', 'the address of its chart has a part that is not known');
  }
  return () => ({ chart: { repository, name, version }, values: [] });
}

function valuesFilesOf(spec: Node | undefined): string[] {
  const written = [child(spec, 'valuesFile'), ...itemsOf(child(spec, 'valuesFiles'))];
  return written.flatMap((each) => settingIn(each) ?? []).map(pathInSource);
}

function isChart(source: Source, folder: string): boolean {
  return fileAt(source, pathIn(folder, 'Chart.yaml')) !== undefined;
}

/** `spec` is that of the HelmChart that packages it, if one does. */
function reportChart(site: Site, source: Source, folder: string, spec: Node | undefined): void {
  const text = fileAt(source, pathIn(folder, 'Chart.yaml'))?.read().toString() ?? '';
  const metadata = Stream.tryToRead(text)?.filledDocuments[0];
  const [chartName, version] = [textIn(metadata, 'name'), textIn(metadata, 'version')];
  site.report({ chartName });
  if (!spec || textIn(spec, 'reconcileStrategy') === 'Revision') return;
  // Flux packages a chart anew only for another name or version, or when the HelmChart itself is edited.
  const key = JSON.stringify([chartName, version, fingerprint(spec)]);
  const delay = "Flux ignores edits to its chart's files until the version in Chart.yaml changes";
  site.report({ copy: { key, delay } });
}

/** `valuesFiles` count from the top of the source, and take the place of the chart's own values. */
function chartInSource(site: Site, source: Source, folder: string, spec: Node | undefined): ChartWithValues {
  if (fileAt(source, folder)) throw new Unbuildable('out-of-reach', `its chart, ${folder}, is an archive`);
  if (!isChart(source, folder)) throw new Unbuildable('broken', `its source has no chart in ${folder}`);
  reportChart(site, source, folder, spec);
  const [first, ...values] = valuesFilesOf(spec).flatMap((path) => {
    const file = fileAt(source, path);
    if (file || isTrue(child(spec, 'ignoreMissingValuesFiles'))) return file ?? [];
    throw new Unbuildable('broken', `its source has no values file ${path}`);
  });
  const edited = first ? sourceOfCopies([wholeOf(source), copyOfFile(first, pathIn(folder, OWN_VALUES))]) : source;
  return { chart: { source: edited, folder }, values };
}

/** `spec` is that of a HelmChart, or of the HelmRelease's template for one. */
async function findBySpec(site: Site, spec: Node | undefined, namespace: string): Promise<OpenChart> {
  const id = referredTo(child(spec, 'sourceRef'), SOURCES, namespace);
  const name = textIn(spec, 'chart');
  if (!name) return refusal('broken', 'it names no chart');
  if (id.kind !== 'HelmRepository') {
    const open = await findSource(site, id);
    const folder = pathInSource(name);
    return () => chartInSource(site, open(folder), folder, spec);
  }

  // A chart repository lists a chart by its own name.
  if (isFinal(name)) site.report({ chartName: posix.basename(name) });
  const url = (await site.find(id))?.text('spec', 'url');
  if (!url) return unseen(id);
  if (valuesFilesOf(spec).some((path) => path !== OWN_VALUES)) {
    return refusal('out-of-reach', 'its valuesFiles are inside a remote chart');
  }
  return remote(url, name, textIn(spec, 'version'));
}

function chartInRegistry(repository: Resource): OpenChart {
  const [, registry, name] = /^(oci:\/\/.+)\/([^/]+)$/.exec(repository.text('spec', 'url') ?? '') ?? [];
  if (!registry || !name) return refusal('broken', `${describeId(repository)} has no oci:// URL of a chart`);
  const reference = (key: string): string | undefined => settingIn(repository.node, 'spec', 'ref', key);
  const digest = reference('digest');
  if (digest) return remote(registry, `${name}@${digest}`, undefined);

  const range = reference('semver');
  if (range && !reference('semverFilter')) return remote(registry, name, range);
  // A tag cannot have the `+` of a version, so Helm writes `_` for it.
  const tag = reference('tag')?.replace('_', '+') ?? '';
  if (!range && /^v?\d+\.\d+\.\d/.test(tag)) return remote(registry, name, tag);
  return refusal('out-of-reach', `${describeId(repository)} picks its chart by something other than a version`);
}

/** The artifact is like a packaged chart, which has one folder at its top. */
function chartInArtifact(site: Site, source: Source): ChartWithValues {
  const folder = ['.', ...pathsIn(source, '.')].find((each) => isChart(source, each));
  return chartInSource(site, source, folder ?? '.', undefined);
}

export async function findChart(site: Site, holder: Resource): Promise<OpenChart> {
  const id = referredTo(holder.nodeAt('spec', 'chartRef'), SOURCES, holder.namespace);
  if (id.name === '') return findBySpec(site, holder.nodeAt('spec', 'chart', 'spec'), holder.namespace);
  if (id.kind === 'ExternalArtifact') {
    const open = await findSource(site, id);
    return () => chartInArtifact(site, open('.'));
  }
  const found = await site.find(id);
  if (!found) return unseen(id);
  return id.kind === 'HelmChart' ? findBySpec(site, found.nodeAt('spec'), id.namespace) : chartInRegistry(found);
}

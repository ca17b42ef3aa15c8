/** Puts a chart together with those that it depends on, as `helm dependency build` would. */
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Unbuildable } from '../../../appliers/site';
import { fileAt, pathIn, pathsIn, type Source } from '../../../appliers/source';
import { getIn, itemsOf, type Node, textIn } from '../../../yaml';
import { type Inputs, pathInside } from '../inputs';
import { documentsIn } from '../objects';
import { addChartFiles } from './chart-files';

export interface RemoteChart {
  readonly repository: string;
  readonly name: string;
  readonly version: string | undefined;
}

/** A chart to fetch, and the path among the inputs that its archive gets. */
export interface Download {
  readonly chart: RemoteChart;
  readonly path: string;
}

function settingsAt(source: Source, path: string): Node | undefined {
  const file = fileAt(source, path);
  return file && documentsIn(file.read(), path)[0];
}

/** Charts of the first version keep them in files of their own. */
function dependenciesIn(source: Source, folder: string, files: readonly string[]): Node[] {
  return files.flatMap((name) => itemsOf(getIn(settingsAt(source, pathIn(folder, name)), ['dependencies'])));
}

/** The names of the charts in `charts/`. An archive is called NAME-VERSION.tgz. */
function vendoredIn(source: Source, folder: string): string[] {
  return pathsIn(source, pathIn(folder, 'charts')).flatMap((path) => {
    if (path.endsWith('.tgz')) return posix.basename(path).replace(/(-v?\d+\.\d+.*)?\.tgz$/, '');
    return textIn(settingsAt(source, pathIn(path, 'Chart.yaml')), 'name') ?? [];
  });
}

export function requireFetchable(inputs: Inputs, { repository, name }: RemoteChart, need: string): void {
  if (!/^(https?|oci):\/\//.test(repository)) {
    throw new Unbuildable('out-of-reach', `the repository of the chart ${name} has no http, https or oci URL`);
  }
  inputs.needNetwork(need);
}

/** Adds the chart in `folder` under the path `copy`, and gives what is still to be fetched. */
export function addChart(
  inputs: Inputs,
  source: Source,
  folder: string,
  copy: string,
  users: readonly string[] = [],
): Download[] {
  if (users.includes(folder)) throw new Unbuildable('broken', `the chart ${folder} depends on itself`);
  if (!fileAt(source, pathIn(folder, 'Chart.yaml'))) throw new Unbuildable('broken', `${folder} has no Chart.yaml`);
  addChartFiles(inputs, source, folder, copy);

  const vendored = vendoredIn(source, folder);
  const locked = dependenciesIn(source, folder, ['Chart.lock', 'requirements.lock']);
  const downloads: Download[] = [];
  for (const [position, dependency] of dependenciesIn(source, folder, ['Chart.yaml', 'requirements.yaml']).entries()) {
    const [name = '', repository = '', wanted] = ['name', 'repository', 'version'].map((key) =>
      textIn(dependency, key),
    );
    // Without a repository it has to be in `charts/`, and Helm says so if it is not.
    if (vendored.includes(name) || repository === '') continue;
    const place = pathIn(copy, `charts/dependency-${position}`);
    inputs.attempt(() => {
      if (repository.startsWith('file://')) {
        const path = pathInside(folder, repository.slice('file://'.length));
        if (path === undefined) throw new Unbuildable('broken', `the chart ${folder} needs one outside the repository`);
        downloads.push(...addChart(inputs, source, path, place, [...users, folder]));
        vendored.push(name);
        return;
      }
      // A lock file lists the dependencies in the same order.
      const lock = textIn(locked[position], 'name') === name ? locked[position] : undefined;
      const chart = { repository, name, version: textIn(lock, 'version') ?? wanted };
      requireFetchable(inputs, chart, `the chart ${folder} needs the remote chart ${name}`);
      const isRepeated = downloads.some(
        (each) => posix.dirname(each.path) === posix.dirname(place) && isDeepStrictEqual(each.chart, chart),
      );
      if (!isRepeated) downloads.push({ chart, path: `${place}.tgz` });
    });
  }
  return downloads;
}

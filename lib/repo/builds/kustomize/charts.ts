/** The charts that a kustomization inflates. */
import { posix } from 'node:path';
import { type KustomizeJob, Unbuildable } from '../../../appliers/site';
import type { Json } from '../../../yaml';
import { addChartFiles } from '../helm/chart-files';
import type { Inputs } from '../inputs';
import { type ChartEntry, resolveFrom } from './references';
import { textsAt } from './settings';

/** kustomize hands these to Helm as words of its command line. */
function wordAt(holder: Json, key: string, from: string): string | undefined {
  const [word, second] = textsAt(holder, key);
  if (second !== undefined) throw new Unbuildable('broken', `${from} gives a chart's ${key} twice`);
  if (word?.startsWith('-')) throw new Unbuildable('broken', `${from} has a flag for a chart's ${key}`);
  return word;
}

/** `from` is the path of the kustomization. */
export function addChart(inputs: Inputs, job: KustomizeJob, from: string, { chart, globals }: ChartEntry): void {
  const keys = ['name', 'version', 'repo', 'releaseName'];
  const [name = '', version, repo] = keys.map((key) => wordAt(chart, key, from));
  // kustomize keeps each version that it has fetched in a folder of its own.
  const ofVersion = repo && version ? `${name}-${version}` : '.';
  const home = posix.join(wordAt(globals, 'chartHome', from) ?? 'charts', ofVersion);
  resolveFrom(from, home);
  const folder = resolveFrom(from, posix.join(home, name));

  const isLocal = job.source(folder) !== undefined;
  if (isLocal) addChartFiles(inputs, job.source, folder, folder);
  if (!job.enablesHelm) throw new Unbuildable('broken', `${from} inflates a chart, and Helm is not enabled`);
  if (wordAt(globals, 'configHome', from) !== undefined) {
    throw new Unbuildable('out-of-reach', `${from} sets configHome, and Helm is only run with a home of its own`);
  }
  if (isLocal) return;
  if (repo === undefined) throw new Unbuildable('broken', `${from} names the chart ${folder}, which is not there`);
  inputs.needNetwork(`${from} names the remote chart ${name}`);
}

/** Where kustomizations and the configs of kustomize's own plugins name files. */
import { posix } from 'node:path';
import { Unbuildable } from '../../../appliers/site';
import type { Json } from '../../../yaml';
import { isInline } from '../../kustomize/kustomization';
import { pathInside } from '../inputs';
import { PLUGIN_KEYS, type Settings, textOfSettings, textsAt, valuesAt } from './settings';

/** What a kustomization or a config names, as it is written. */
export interface References {
  readonly files: readonly string[];
  /** Files whose contents become a Secret. */
  readonly secretFiles: readonly string[];
  /** Each is a path, or else the patch itself. */
  readonly patches: readonly string[];
  readonly charts: readonly ChartEntry[];
}

export interface ChartEntry {
  readonly chart: Json;
  /** Where `chartHome` and `configHome` stand. */
  readonly globals: Json;
}

/** An entry of `files` may have a key, as in `config.yaml=base.yaml`. */
function dataOf(generator: Json): string[] {
  const files = textsAt(generator, 'files').map((entry) => entry.slice(entry.indexOf('=') + 1));
  return [...files, ...textsAt(generator, 'envs'), ...textsAt(generator, 'env')];
}

function valuesFilesOf(chart: Json): string[] {
  return [...textsAt(chart, 'valuesFile'), ...textsAt(chart, 'additionalValuesFiles')];
}

function referencesOfKustomization(kustomization: Settings): References {
  const paths = ['patches', 'patchesJson6902', 'replacements', 'openapi'].map((key) => [key, 'path']);
  const named = [...paths, ['crds'], ['configurations']].flatMap((keys) => textsAt(kustomization, ...keys));
  const charts = valuesAt(kustomization, 'helmCharts');
  const globals = valuesAt(kustomization, 'helmGlobals');
  return {
    files: [...named, ...dataOf(valuesAt(kustomization, 'configMapGenerator')), ...valuesFilesOf(charts)],
    secretFiles: dataOf(valuesAt(kustomization, 'secretGenerator')),
    patches: textsAt(kustomization, 'patchesStrategicMerge'),
    charts: charts.filter((chart) => chart !== null).map((chart) => ({ chart, globals })),
  };
}

export function referencesOfPlugin(config: Settings): References {
  const named = [['path'], ['targetFilePath'], ['replacements', 'path']].flatMap((keys) => textsAt(config, ...keys));
  const makesSecret = config.kind === 'SecretGenerator';
  return {
    files: makesSecret ? named : [...named, ...dataOf(config), ...valuesFilesOf(config)],
    secretFiles: makesSecret ? dataOf(config) : [],
    patches: textsAt(config, 'paths'),
    charts: config.kind === 'HelmChartInflationGenerator' ? [{ chart: config, globals: config }] : [],
  };
}

/** A kustomization, with all that does not depend on where it is. */
export interface Reading {
  readonly settings: Settings;
  readonly text: string;
  readonly resources: readonly string[];
  readonly components: readonly string[];
  readonly plugins: readonly string[];
  readonly references: References;
}

export function readingOf(settings: Settings): Reading {
  return {
    settings,
    text: textOfSettings([settings]),
    resources: [...textsAt(settings, 'resources'), ...textsAt(settings, 'bases')],
    components: textsAt(settings, 'components'),
    plugins: PLUGIN_KEYS.flatMap((key) => textsAt(settings, key)),
    references: referencesOfKustomization(settings),
  };
}

/** A URL, or one of the short forms in which kustomize takes a git repository. */
export function isRemote(written: string): boolean {
  return /^(git::)?([a-z][\w+.-]*:\/\/|github\.com[/:]|[a-z][\w-]*@[^/]+:|git@)/i.test(written);
}

/** The path that `written` means in the kustomization at `from`. Throws if that is outside the source. */
export function resolveFrom(from: string, written: string): string {
  // git would clone this from the machine's own disk.
  const isFileUrl = /^(git::)?file:/i.test(written);
  const path = isFileUrl ? undefined : pathInside(posix.dirname(from), written);
  if (path !== undefined) return path;
  const named = isInline(written) ? 'a path' : written;
  throw new Unbuildable('broken', `${from} names ${named}, which is outside the repository`);
}

/** Where kustomizations and the configs of kustomize's own plugins name files. */
import type { Json } from '../../../yaml';
import { type Settings, textsAt, valuesAt } from './settings';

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

export function referencesOfKustomization(kustomization: Settings): References {
  const paths = ['patches', 'patchesJson6902', 'replacements', 'openapi'].map((key) => [key, 'path']);
  const named = [...paths, ['crds'], ['configurations']].flatMap((keys) => textsAt(kustomization, ...keys));
  const globals = valuesAt(kustomization, 'helmGlobals');
  return {
    files: [...named, ...dataOf(valuesAt(kustomization, 'configMapGenerator'))],
    secretFiles: dataOf(valuesAt(kustomization, 'secretGenerator')),
    patches: textsAt(kustomization, 'patchesStrategicMerge'),
    charts: valuesAt(kustomization, 'helmCharts').flatMap((chart) => (chart === null ? [] : { chart, globals })),
  };
}

export function referencesOfPlugin(config: Settings): References {
  const named = [['path'], ['targetFilePath'], ['replacements', 'path']].flatMap((keys) => textsAt(config, ...keys));
  const makesSecret = config.kind === 'SecretGenerator';
  return {
    files: makesSecret ? named : [...named, ...dataOf(config)],
    secretFiles: makesSecret ? dataOf(config) : [],
    patches: textsAt(config, 'paths'),
    charts: config.kind === 'HelmChartInflationGenerator' ? [{ chart: config, globals: config }] : [],
  };
}

/** A URL, or one of the short forms in which kustomize takes a git repository. */
export function isRemote(written: string): boolean {
  return /^(git::)?([a-z][\w+.-]*:\/\/|github\.com[/:]|[a-z][\w-]*@[^/]+:|git@)/i.test(written);
}

/** git would clone this from the machine's own disk. */
export function isFileUrl(written: string): boolean {
  return /^(git::)?file:/i.test(written);
}

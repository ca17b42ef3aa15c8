/** Argo CD applies what `helm template` prints, and stores no release. */
import type { Resource } from '../../../krm';
import { child, isTrue, type Node } from '../../../yaml';
import { type Chart, type HelmJob, Unbuildable } from '../../site';
import { settingIn, textsIn } from '../settings';
import { parameterFlagsOf, valuesOf } from './helm-values';
import { type ApplicationSource, dependOnAll, type Folder } from './source';

function flagsOf(helm: Node | undefined): string[] {
  const isOn = (key: string): boolean => isTrue(child(helm, key));
  const kubeVersion = settingIn(helm, 'kubeVersion');
  return [
    ...(isOn('skipCrds') ? [] : ['--include-crds']),
    ...(isOn('skipTests') ? ['--skip-tests'] : []),
    ...(isOn('skipSchemaValidation') ? ['--skip-schema-validation'] : []),
    ...(kubeVersion === undefined ? [] : [`--kube-version=${kubeVersion}`]),
    ...textsIn(helm, 'apiVersions').map((version) => `--api-versions=${version}`),
  ];
}

function jobOf(source: ApplicationSource, chart: Chart, folder?: Folder): HelmJob {
  const { application, settings } = source;
  const helm = child(settings, 'helm');
  return {
    chart,
    release: settingIn(helm, 'releaseName') ?? application.name,
    namespace: settingIn(helm, 'namespace') ?? application.text('spec', 'destination', 'namespace') ?? '',
    values: valuesOf(source, folder),
    flags: [...flagsOf(helm), ...parameterFlagsOf(source)],
  };
}

export function buildLocalChart(source: ApplicationSource, folder: Folder): Promise<readonly Resource[]> {
  try {
    return source.site.helm(jobOf(source, { source: folder.files, folder: folder.path }, folder));
  } catch (error) {
    dependOnAll(folder);
    throw error;
  }
}

export function buildRemoteChart(source: ApplicationSource): Promise<readonly Resource[]> {
  const [url, name = '', version] = ['repoURL', 'chart', 'targetRevision'].map((key) =>
    settingIn(source.settings, key),
  );
  if (url === undefined) throw new Unbuildable('broken', 'its source has no repoURL');
  // A registry is written without a scheme.
  const repository = url.includes('://') ? url : `oci://${url}`;
  return source.site.helm(jobOf(source, { repository, name, version }));
}

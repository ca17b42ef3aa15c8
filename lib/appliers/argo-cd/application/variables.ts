/** Some of a source's settings may use the variables of Argo CD's build environment. */
import { textIn } from '../../../yaml';
import { Unbuildable } from '../../site';
import type { ApplicationSource } from './source';

const VARIABLE = /\$(?:\{([^}]*)\}|([\d$*#@!?-]|\w+))/g;
const KNOWN_ONLY_AT_SYNC = /^(ARGOCD_APP_REVISION(_SHORT(_8)?)?|KUBE_VERSION|KUBE_API_VERSIONS)$/;

function valueOf(name: string, { application, settings }: ApplicationSource): string | undefined {
  if (KNOWN_ONLY_AT_SYNC.test(name)) throw new Unbuildable('out-of-reach', `it uses $${name}, which only a sync knows`);
  return new Map([
    ['$', '$'],
    ['ARGOCD_APP_NAME', application.name],
    ['ARGOCD_APP_NAMESPACE', application.text('spec', 'destination', 'namespace')],
    ['ARGOCD_APP_PROJECT_NAME', application.text('spec', 'project')],
    ['ARGOCD_APP_SOURCE_PATH', textIn(settings, 'path')],
    ['ARGOCD_APP_SOURCE_REPO_URL', textIn(settings, 'repoURL')],
    ['ARGOCD_APP_SOURCE_TARGET_REVISION', textIn(settings, 'targetRevision')],
  ]).get(name);
}

/** Any other variable is empty. */
export function withVariables(text: string, source: ApplicationSource): string {
  return text.replace(VARIABLE, (_, braced?: string, bare?: string) => valueOf(braced ?? bare ?? '', source) ?? '');
}

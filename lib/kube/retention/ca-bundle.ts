/** The rules for `caBundle`. */
import type { Resource } from '../../krm';
import { type Node, type Path, Scalar, textIn } from '../../yaml';
import type { Rule } from './rule';

const KINDS = [
  'MutatingWebhookConfiguration.admissionregistration.k8s.io',
  'ValidatingWebhookConfiguration.admissionregistration.k8s.io',
  'CustomResourceDefinition.apiextensions.k8s.io',
  'APIService.apiregistration.k8s.io',
];

function bundlesOf(object: Resource): Path[] {
  if (object.kind === 'APIService') return [['spec', 'caBundle']];
  if (object.kind !== 'CustomResourceDefinition') {
    return object.list('webhooks').map((_, position) => ['webhooks', position, 'clientConfig', 'caBundle']);
  }
  return [
    ['spec', 'conversion', 'webhook', 'clientConfig', 'caBundle'],
    ['spec', 'conversion', 'webhookClientConfig', 'caBundle'],
  ];
}

/** Who these annotations ask to inject a bundle. A value that the injector would ignore is no evidence. */
export function injectorOf(kind: string, annotations: Node | undefined): string | undefined {
  const value = (key: string): string => textIn(annotations, key) ?? '';
  const certManager =
    ['inject-ca-from', 'inject-ca-from-secret'].some((key) => /^[^/]+\/[^/]+$/.test(value(`cert-manager.io/${key}`))) ||
    value('cert-manager.io/inject-apiserver-ca') === 'true';
  if (certManager) return "cert-manager's CA injector";
  const stages = kind === 'APIService' ? ['alpha', 'beta'] : ['beta'];
  const openShift = stages.some(
    (stage) => value(`service.${stage}.openshift.io/inject-cabundle`).toLowerCase() === 'true',
  );
  return openShift ? "OpenShift's service CA operator" : undefined;
}

/** Empty, or a lone line break in base64. */
export function isPlaceholder(bundle: Node | undefined): boolean {
  return bundle instanceof Scalar && (bundle.isNull || ['', 'Cg=='].includes(bundle.text.trim()));
}

export const injectedCaBundle: Rule = {
  name: 'injected-ca-bundle',
  on: 'all',
  kinds: KINDS,
  find({ manifest, object, annotations }) {
    const owner = injectorOf(manifest.kind, annotations);
    const injects =
      manifest.kind !== 'CustomResourceDefinition' || manifest.text('spec', 'conversion', 'strategy') === 'Webhook';
    return owner !== undefined && injects ? { owner, fields: bundlesOf(object) } : undefined;
  },
};

export const placeholderCaBundle: Rule = {
  name: 'placeholder-ca-bundle',
  on: 'all',
  kinds: KINDS,
  find({ manifest, object, isRetained }) {
    // The live object may list its webhooks in another order.
    const hookOf = (holder: Resource, [list, position]: Path): string | undefined =>
      list === 'webhooks' ? holder.text(list, position ?? 0, 'name') : undefined;
    const open = bundlesOf(manifest).filter((path) => isPlaceholder(manifest.get(...path)) || isRetained(path));
    const hooks = new Set(open.map((path) => hookOf(manifest, path)));
    const fields = object === manifest ? open : bundlesOf(object).filter((path) => hooks.has(hookOf(object, path)));
    return { owner: 'whatever fills in this placeholder', fields };
  },
};

/** The rules for `caBundle`. */
import type { Resource } from '../../krm';
import { type Node, type Path, Scalar, textIn } from '../../yaml';
import { isCrd } from '../kinds';
import { EACH, type FieldPattern } from '../field-pattern';
import type { Hazard, Rule } from './rule';

const IN_WEBHOOKS: readonly FieldPattern[] = [['webhooks', EACH, 'clientConfig', 'caBundle']];

const BUNDLES: Rule['fields'] = {
  'MutatingWebhookConfiguration.admissionregistration.k8s.io': IN_WEBHOOKS,
  'ValidatingWebhookConfiguration.admissionregistration.k8s.io': IN_WEBHOOKS,
  'CustomResourceDefinition.apiextensions.k8s.io': [
    ['spec', 'conversion', 'webhook', 'clientConfig', 'caBundle'],
    ['spec', 'conversion', 'webhookClientConfig', 'caBundle'],
  ],
  'APIService.apiregistration.k8s.io': [['spec', 'caBundle']],
};

/** Empty, or a lone line break in base64. */
function isPlaceholder(bundle: Node | undefined): boolean {
  return bundle instanceof Scalar && (bundle.isNull || ['', 'Cg=='].includes(bundle.text.trim()));
}

const ERASED_CA: Hazard = {
  harm: 'erases the live CA',
  loss: (bundle) => (isPlaceholder(bundle) ? undefined : 'a real certificate, which is lost if it was an extra CA'),
};

function asksCertManager(annotations: Node | undefined): boolean {
  const value = (key: string): string => textIn(annotations, `cert-manager.io/${key}`) ?? '';
  const isNamespaceAndName = (text: string): boolean => /^[^/]+\/[^/]+$/.test(text);
  const sources = [value('inject-ca-from'), value('inject-ca-from-secret')];
  return sources.some(isNamespaceAndName) || value('inject-apiserver-ca') === 'true';
}

function asksOpenShift(kind: string, annotations: Node | undefined): boolean {
  const stages = kind === 'APIService' ? ['alpha', 'beta'] : ['beta'];
  return stages.some(
    (stage) => textIn(annotations, `service.${stage}.openshift.io/inject-cabundle`)?.toLowerCase() === 'true',
  );
}

export const injectedCaBundle: Rule = {
  name: 'injected-ca-bundle',
  on: 'all',
  owner: 'a CA injector',
  // A value that the injector would ignore is no evidence.
  evidence: 'A valid cert-manager or OpenShift injection annotation',
  fields: BUNDLES,
  hazard: ERASED_CA,
  find({ manifest, annotations }) {
    if (isCrd(manifest) && manifest.text('spec', 'conversion', 'strategy') !== 'Webhook') return undefined;
    if (asksCertManager(annotations)) return { owner: "cert-manager's CA injector" };
    return asksOpenShift(manifest.kind, annotations) ? { owner: "OpenShift's service CA operator" } : undefined;
  },
};

/** The name of the webhook that a bundle belongs to; undefined for the kinds that have only one bundle. */
function webhookOf(holder: Resource, [list, position = 0]: Path): string | undefined {
  return list === 'webhooks' ? holder.text(list, position, 'name') : undefined;
}

export const placeholderCaBundle: Rule = {
  name: 'placeholder-ca-bundle',
  on: 'all',
  owner: 'whatever fills in this placeholder',
  evidence: 'The value is empty or `Cg==`',
  fields: BUNDLES,
  hazard: ERASED_CA,
  fieldIsEvidence: true,
  find({ manifest, object, isRetained }, placesIn) {
    const open = placesIn(manifest).filter((path) => isPlaceholder(manifest.get(...path)) || isRetained(path));
    if (object === manifest) return { fields: open };
    // The live object may list its webhooks in another order.
    const openWebhooks = new Set(open.map((path) => webhookOf(manifest, path)));
    return { fields: placesIn(object).filter((path) => openWebhooks.has(webhookOf(object, path))) };
  },
};

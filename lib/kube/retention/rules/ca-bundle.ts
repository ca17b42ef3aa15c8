/** The rules for `caBundle`. */
import { type Node, textIn } from '../../../yaml';
import { SECRETS, type RelatedObject } from '../evidence';
import type { Rule, RuleContext } from '../rule';
import {
  API_SERVICE,
  CA_BUNDLE,
  CRD,
  ERASED_CA,
  isPlaceholder,
  MUTATING,
  takesBundle,
  VALIDATING,
  webhookOf,
} from './webhooks';

const BUNDLES: Rule['fields'] = {
  [MUTATING]: [CA_BUNDLE],
  [VALIDATING]: [CA_BUNDLE],
  [CRD]: [
    ['spec', 'conversion', 'webhook', 'clientConfig', 'caBundle'],
    ['spec', 'conversion', 'webhookClientConfig', 'caBundle'],
  ],
  [API_SERVICE]: [['spec', 'caBundle']],
};

function asksCertManager(annotations: Node | undefined): boolean {
  const value = (key: string): string => textIn(annotations, `cert-manager.io/${key}`) ?? '';
  const isNamespaceAndName = (text: string): boolean => /^[^/]+\/[^/]+$/.test(text);
  const sources = [value('inject-ca-from'), value('inject-ca-from-secret')];
  return sources.some(isNamespaceAndName) || value('inject-apiserver-ca') === 'true';
}

const ALLOWS_INJECTION = 'cert-manager.io/allow-direct-injection';

/** cert-manager tries this source first, and does not go on to another if the Secret refuses. */
function refusingSecret({ annotations, evidence }: RuleContext): RelatedObject | undefined {
  const source = textIn(annotations, 'cert-manager.io/inject-ca-from-secret');
  const secret = source === undefined ? undefined : evidence.under(SECRETS, [source]);
  return secret?.object.annotation(ALLOWS_INJECTION) === 'true' ? undefined : secret;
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
  evidence: 'A valid cert-manager or OpenShift injection annotation, and no source Secret that refuses',
  fields: BUNDLES,
  hazard: ERASED_CA,
  find(context) {
    const { manifest, annotations } = context;
    if (!takesBundle(manifest)) return undefined;
    if (asksCertManager(annotations) && !refusingSecret(context)) return { owner: "cert-manager's CA injector" };
    return asksOpenShift(manifest.kind, annotations) ? { owner: "OpenShift's service CA operator" } : undefined;
  },
  objection(context) {
    const secret = takesBundle(context.manifest) ? refusingSecret(context) : undefined;
    if (!secret) return undefined;
    const { resource, template } = secret.target;
    const through = template ? ` through an override, since ${template.applier} drops a template's annotations` : '';
    return `cert-manager injects nothing from ${resource.toString()} until it gets ${ALLOWS_INJECTION}: "true"${through}.`;
  },
};

export const placeholderCaBundle: Rule = {
  name: 'placeholder-ca-bundle',
  on: 'all',
  owner: 'whatever fills in this placeholder',
  evidence: 'The value is empty or `Cg==`',
  fields: BUNDLES,
  hazard: ERASED_CA,
  fieldIsEvidence: true,
  find({ manifest, object, isRetained }, placesIn) {
    const open = placesIn(manifest).filter((path) => isPlaceholder(manifest.nodeAt(...path)) || isRetained(path));
    if (object === manifest) return { fields: open };
    // The live object may list its webhooks in another order.
    const openWebhooks = new Set(open.map((path) => webhookOf(manifest, path)));
    return { fields: placesIn(object).filter((path) => openWebhooks.has(webhookOf(object, path))) };
  },
};

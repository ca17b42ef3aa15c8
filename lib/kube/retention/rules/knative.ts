import type { Resource } from '../../../krm';
import { type Path, textIn } from '../../../yaml';
import { EACH, type FieldPattern, overlaps } from '../../field-pattern';
import { isCrd } from '../../kinds';
import type { Lookup } from '../evidence';
import { AS_DESCRIBED, type Rule } from '../rule';
import { CA_BUNDLE, CRD, MUTATING, needsOfSecret, takesBundle, VALIDATING, webhookOf } from './webhooks';

const DOMAIN = '.knative.dev';
const CERTIFICATES = 'webhook-certs';

const SELECTOR: FieldPattern = ['webhooks', EACH, 'namespaceSelector'];
const OBJECT_SELECTOR: FieldPattern = ['webhooks', EACH, 'objectSelector'];
const IN_WEBHOOKS: readonly FieldPattern[] = [
  ['webhooks', EACH, 'rules'],
  CA_BUNDLE,
  ['webhooks', EACH, 'clientConfig', 'service', 'path'],
  SELECTOR,
];
const CONVERSION = ['spec', 'conversion', 'webhook', 'clientConfig'];

/** Knative fills in only the webhook that is named like its configuration. */
function isFilledIn(configuration: Resource, webhook: string | undefined): boolean {
  return webhook === configuration.name && webhook.endsWith(DOMAIN);
}

/** The webhook that checks Knative's ConfigMaps is the one whose selector it leaves alone. */
function isLeftToUser(configuration: Resource, field: Path): boolean {
  return configuration.name.startsWith('config.webhook.') && overlaps(SELECTOR, field);
}

/** By the Secret that holds their certificate, which lies beside their Service. */
const WEBHOOKS: Lookup = {
  kinds: ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'],
  keysOf: (configuration) =>
    configuration
      .list('webhooks')
      .filter((webhook) => isFilledIn(configuration, textIn(webhook, 'name')))
      .map((webhook) => `Secret/${textIn(webhook, 'clientConfig', 'service', 'namespace') ?? ''}/${CERTIFICATES}`),
};

export const knative: Rule = {
  name: 'knative',
  on: 'dormant',
  owner: "Knative's webhook",
  evidence: `A webhook is named like its configuration, \`*${DOMAIN}\`; a CRD of such a group converts by webhook; a Secret is \`${CERTIFICATES}\` beside such a webhook's Service`,
  fields: {
    [MUTATING]: [...IN_WEBHOOKS, ['webhooks', EACH, 'reinvocationPolicy']],
    [VALIDATING]: IN_WEBHOOKS,
    [CRD]: [
      [...CONVERSION, 'caBundle'],
      [...CONVERSION, 'service', 'path'],
    ],
    'Secret.core': [['data']],
  },
  needs: [{ field: SELECTOR, reason: 'Knative adds its expressions to yours, and a selector is applied as a whole.' }],
  hazard: { harm: 'the next apply erases what Knative has filled in' },
  find({ manifest, object, evidence }, placesIn) {
    if (manifest.kind === 'Secret') {
      const found = manifest.name === CERTIFICATES ? evidence.about(manifest, WEBHOOKS) : undefined;
      return found && { needs: needsOfSecret(manifest), caveat: found.caveat };
    }
    if (isCrd(manifest)) {
      return manifest.text('spec', 'group')?.endsWith(DOMAIN) && takesBundle(manifest) ? AS_DESCRIBED : undefined;
    }
    const fields = placesIn(object).filter(
      (path) => isFilledIn(manifest, webhookOf(object, path)) && !isLeftToUser(manifest, path),
    );
    return fields.length > 0 ? { fields } : undefined;
  },
};

export const knativeBindings: Rule = {
  name: 'knative-bindings',
  on: 'dormant',
  owner: "Knative's webhook",
  evidence: `A webhook is named like its configuration, \`*bindings.webhook.*${DOMAIN}\``,
  fields: { [MUTATING]: [OBJECT_SELECTOR] },
  needs: [{ field: OBJECT_SELECTOR, reason: 'Without it, the webhook gets every workload until Knative starts.' }],
  find({ manifest, object }, placesIn) {
    if (!manifest.name.includes('bindings.webhook.')) return undefined;
    const fields = placesIn(object).filter((path) => isFilledIn(manifest, webhookOf(object, path)));
    return fields.length > 0 ? { fields } : undefined;
  },
};

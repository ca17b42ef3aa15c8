/** What the rules for admission webhooks and their certificates share. */
import type { Resource } from '../../../krm';
import { type Node, type Path, Scalar } from '../../../yaml';
import { EACH, type FieldPattern } from '../../field-pattern';
import { isCrd } from '../../kinds';
import type { Hazard, NeededField } from '../rule';

export const MUTATING = 'MutatingWebhookConfiguration.admissionregistration.k8s.io';
export const VALIDATING = 'ValidatingWebhookConfiguration.admissionregistration.k8s.io';
export const WEBHOOK_CONFIGURATIONS = [MUTATING, VALIDATING];
export const CRD = 'CustomResourceDefinition.apiextensions.k8s.io';
export const API_SERVICE = 'APIService.apiregistration.k8s.io';

export const CA_BUNDLE: FieldPattern = ['webhooks', EACH, 'clientConfig', 'caBundle'];
export const FAILURE_POLICY: FieldPattern = ['webhooks', EACH, 'failurePolicy'];

/** Empty, or a lone line break in base64. */
export function isPlaceholder(bundle: Node | undefined): boolean {
  return bundle instanceof Scalar && (bundle.isNull || ['', 'Cg=='].includes(bundle.text.trim()));
}

export const ERASED_CA: Hazard = {
  harm: 'the next apply erases the live CA',
  isHarmless: isPlaceholder,
  loss: (bundle) => (isPlaceholder(bundle) ? undefined : 'an extra CA in this bundle is lost for good'),
};

/** A CRD has a bundle only if it converts through a webhook. */
export function takesBundle(manifest: Resource): boolean {
  return !isCrd(manifest) || manifest.text('spec', 'conversion', 'strategy') === 'Webhook';
}

/** The name of the webhook that a field belongs to; undefined for the kinds that have no list of them. */
export function webhookOf(holder: Resource, [list, position = 0]: Path): string | undefined {
  return list === 'webhooks' ? holder.text(list, position, 'name') : undefined;
}

export function isPolicy(field: Path): boolean {
  return field.at(-1) === 'failurePolicy';
}

/** The places of `failurePolicy` where the manifest has this value. Left out, it is Fail. */
export function withPolicy(policy: string, places: readonly Path[], holder: Resource): Path[] {
  return places.filter((path) => isPolicy(path) && (holder.text(...path) ?? 'Fail') === policy);
}

/** For a Secret that a controller fills with its certificate. */
export function needsOfSecret(secret: Resource): NeededField[] {
  const isTyped = secret.text('type') === 'kubernetes.io/tls';
  return isTyped ? [{ field: ['data'], reason: 'The API server refuses a TLS Secret without its keys.' }] : [];
}

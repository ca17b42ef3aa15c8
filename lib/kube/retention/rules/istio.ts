import type { Resource } from '../../../krm';
import type { Path } from '../../../yaml';
import type { Rule, RuleContext } from '../rule';
import {
  CA_BUNDLE,
  ERASED_CA,
  FAILURE_POLICY,
  isPlaceholder,
  MUTATING,
  VALIDATING,
  webhookOf,
  withPolicy,
} from './webhooks';

/** A URL suggests an istiod in another cluster, which cannot be counted on to write here. */
function isLocalInjector(manifest: Resource, webhook: Path): boolean {
  const isInjector = manifest.text(...webhook, 'name')?.endsWith('sidecar-injector.istio.io') ?? false;
  return isInjector && manifest.text(...webhook, 'clientConfig', 'url') === undefined;
}

/** Istio's chart writes a bundle together with Fail when the user supplies a CA. */
function hasOwnCa({ manifest, isRetained }: RuleContext, webhook: Path): boolean {
  const path = [...webhook, 'clientConfig', 'caBundle'];
  const bundle = manifest.nodeAt(...path);
  const isReal = bundle !== undefined && !isPlaceholder(bundle) && !isRetained(path);
  return isReal && manifest.text(...webhook, 'failurePolicy') !== 'Ignore';
}

export const istio: Rule = {
  name: 'istio',
  on: 'dormant',
  owner: 'istiod',
  evidence:
    'The label `istio.io/rev`. A mutating webhook is named `*sidecar-injector.istio.io` and has no `url`; a validating one has no real bundle beside `Fail`',
  fields: { [MUTATING]: [CA_BUNDLE], [VALIDATING]: [CA_BUNDLE, FAILURE_POLICY] },
  needs: [
    { field: FAILURE_POLICY, reason: 'Without it the policy is Fail, which blocks Istio objects until istiod is up.' },
  ],
  hazard: ERASED_CA,
  find(context, placesIn) {
    const { manifest, object } = context;
    if (manifest.label('istio.io/rev') === undefined) return undefined;
    const isPatched = (webhook: Path): boolean =>
      manifest.kind === 'MutatingWebhookConfiguration'
        ? isLocalInjector(manifest, webhook)
        : !hasOwnCa(context, webhook);
    const webhooks = manifest.list('webhooks').map((_, position) => ['webhooks', position]);
    // The live object may list its webhooks in another order.
    const patched = new Set(webhooks.filter(isPatched).map((webhook) => webhookOf(manifest, webhook)));
    if (patched.size === 0) return undefined;
    const fields = placesIn(object).filter((path) => patched.has(webhookOf(object, path)));
    return { fields, agreed: withPolicy('Fail', fields, object) };
  },
};

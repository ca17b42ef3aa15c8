/** Evidence counts only as far as the tool that it speaks of would act on it. */
import { describe, expect, test } from '@jest/globals';
import { object, run } from '../../test/objects';
import strip from '.';

/** Whether the first item changed, and the codes of the warnings and errors. */
function outcome(items, data) {
  const { items: after, results } = run(strip, items, data);
  const codes = results.filter(({ severity }) => severity !== 'info').map(({ tags }) => tags.code);
  return { changed: JSON.stringify(after[0]) !== JSON.stringify(items[0]), codes };
}
const STRIPPED = { changed: true, codes: ['hand-over-first'] };
const stays = (...codes) => ({ changed: false, codes });

const wrapper = (kind, template, patches = [], more = {}) =>
  object(`types.kubefed.io/v1beta1 Federated${kind} shop/web`, {
    spec: { template, overrides: [{ clusterName: 'east', clusterOverrides: patches }], ...more },
  });
const annotating = (value) => [{ op: 'add', path: '/metadata/annotations', value }];

describe('KEDA', () => {
  const PAUSED = 'autoscaling.keda.sh/paused';
  const HELD = 'autoscaling.keda.sh/paused-replicas';
  const web = (replicas) => object('apps/v1 Deployment shop/web', { spec: { replicas } });
  const spec = (target) => ({ scaleTargetRef: { name: 'web', ...target } });
  const scaled = (annotations, target) =>
    object('keda.sh/v1alpha1 ScaledObject shop/a', { spec: spec(target) }, { annotations });

  test.each([
    [2, { [PAUSED]: 'true' }, stays()],
    [2, { [PAUSED]: 'for the night' }, stays()],
    [2, { [PAUSED]: 'False' }, STRIPPED],
    [2, { [PAUSED]: 'true', [HELD]: '1' }, STRIPPED],
    [2, { [HELD]: '0' }, STRIPPED],
    [0, {}, stays('kept-although-owned')],
    [0, { [HELD]: '1' }, stays('kept-although-owned')],
    [0, { [HELD]: '0' }, stays()],
    [0, { [PAUSED]: 'true' }, stays()],
  ])('replicas: %i under %j', (replicas, annotations, expected) => {
    expect(outcome([web(replicas), scaled(annotations)])).toEqual(expected);
  });

  test.each([
    [{}, `KEDA scales up from zero, so pause it with ${HELD}, or remove the 0 to let the workload start.`],
    [
      { [HELD]: '1' },
      `KEDA holds it at another count, so set ${HELD} to "0", or remove the 0 to let the workload start.`,
    ],
  ])('the advice for zero under %j', (annotations, advice) => {
    expect(run(strip, [web(0), scaled(annotations)]).warnings).toEqual([expect.stringContaining(advice)]);
  });

  test('zero does not fail a check', () => {
    expect(run(strip, [web(0), scaled()], { reportOnly: 'true' }).exitCode).toBe(0);
  });

  test('an HPA beside a paused ScaledObject still owns the count', () => {
    const hpa = object('autoscaling/v2 HorizontalPodAutoscaler shop/b', { spec: spec({ kind: 'Deployment' }) });
    expect(outcome([web(2), scaled({ [PAUSED]: 'true' }), hpa])).toEqual(STRIPPED);
  });

  test.each([
    [{ kind: '' }, STRIPPED],
    [{ apiVersion: '' }, STRIPPED],
    [{ kind: 'StatefulSet', apiVersion: '' }, stays()],
  ])('the target %j', (target, expected) => {
    expect(outcome([web(2), scaled({}, target)])).toEqual(expected);
  });

  test('a federated ScaledObject is paused by an override, and not by its template', () => {
    const template = { apiVersion: 'keda.sh/v1alpha1', spec: spec() };
    const annotations = { [PAUSED]: 'true' };
    expect(outcome([web(2), wrapper('ScaledObject', template, annotating(annotations))])).toEqual(stays());
    expect(outcome([web(2), wrapper('ScaledObject', { ...template, metadata: { annotations } })])).toEqual(STRIPPED);
  });
});

describe("cert-manager's source Secret", () => {
  const ALLOW = 'cert-manager.io/allow-direct-injection';
  const hooks = (caBundle, more) =>
    object(
      'admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration a',
      { webhooks: [{ name: 'a', clientConfig: { caBundle } }] },
      { annotations: { 'cert-manager.io/inject-ca-from-secret': 'shop/ca', ...more } },
    );
  const secret = (annotations, id = 'shop/ca') => object(`v1 Secret ${id}`, {}, { annotations });
  const REFUSED = stays('kept-without-owner');

  test.each([
    ['allows it', [hooks('Y2E='), secret({ [ALLOW]: 'true' })], STRIPPED],
    ['is not in the package', [hooks('Y2E='), secret({}, 'other/ca')], STRIPPED],
    ['lacks the annotation', [hooks('Y2E='), secret()], REFUSED],
    ['has another value', [hooks('Y2E='), secret({ [ALLOW]: 'True' })], REFUSED],
    [
      'refuses, and comes before a Certificate',
      [hooks('Y2E=', { 'cert-manager.io/inject-ca-from': 'a/b' }), secret()],
      REFUSED,
    ],
    [
      'refuses, but the bundle is a placeholder',
      [hooks('Cg=='), secret()],
      { changed: true, codes: ['placeholder-without-owner'] },
    ],
    [
      'allows it, and the bundle is a placeholder',
      [hooks('Cg=='), secret({ [ALLOW]: 'true' })],
      { changed: true, codes: [] },
    ],
    ['refuses, and there is no bundle', [hooks(undefined), secret()], stays()],
  ])('%s', (_, items, expected) => {
    expect(outcome(items)).toEqual(expected);
  });

  test('a FederatedSecret allows it only through an override, and the advice says so', () => {
    const from = { 'cert-manager.io/inject-ca-from-secret': 'shop/web' };
    const allowing = { [ALLOW]: 'true' };
    const inTemplate = wrapper('Secret', { metadata: { annotations: allowing } });
    expect(run(strip, [hooks('Y2E=', from), inTemplate]).warnings).toEqual([
      expect.stringContaining(`from FederatedSecret shop/web until it gets ${ALLOW}: "true" through an override`),
    ]);
    expect(outcome([hooks('Y2E=', from), wrapper('Secret', {}, annotating(allowing))])).toEqual(STRIPPED);
  });

  test('disable silences the warning', () => {
    expect(outcome([hooks('Y2E='), secret()], { disable: 'injected-ca-bundle' })).toEqual(stays());
  });
});

describe('KubeFed', () => {
  const annotations = { 'cert-manager.io/inject-ca-from': 'a/b' };
  const template = { metadata: { annotations }, webhooks: [{ name: 'a', clientConfig: { caBundle: 'Y2E=' } }] };
  const hooks = (patches) => wrapper('ValidatingWebhookConfiguration', template, patches);

  test("a template's annotation is evidence only with an override", () => {
    expect(outcome([hooks()])).toEqual(stays('kept-without-owner'));
    expect(outcome([hooks(annotating(annotations))])).toEqual({ changed: true, codes: ['applier-replaces'] });
  });

  const hpa = (kind) =>
    object('autoscaling/v2 HorizontalPodAutoscaler shop/web', { spec: { scaleTargetRef: { kind, name: 'web' } } });
  const web = (path, more) => wrapper('Deployment', { spec: { replicas: 2 } }, [{ path, value: 5 }], more);
  const ON = { retainReplicas: true };
  const BEATEN = 'override-beats-switch';

  test.each([
    ['as the switch is set', [web('/spec/replicas'), hpa('Deployment')], { changed: true, codes: [BEATEN] }],
    ['on later runs', [web('/spec/replicas', ON), hpa('Deployment')], stays(BEATEN)],
    ['with the autoscaler out of sight', [web('/spec/replicas', ON)], stays(BEATEN)],
    ['around the field', [web('/spec', ON)], stays(BEATEN)],
    ['unless it is of another field', [web('/spec/paused', ON), hpa('Deployment')], stays()],
    ['unless nothing is to be retained', [web('/spec/replicas')], stays()],
  ])('an override beats retainReplicas %s', (_, items, expected) => {
    expect(outcome(items)).toEqual(expected);
  });

  test('retainReplicas is not set for a count that it does not cover', () => {
    const versions = [{ name: 'v1', subresources: { scale: { specReplicasPath: '.spec.size' } } }];
    const crd = object('apiextensions.k8s.io/v1 CustomResourceDefinition a', {
      spec: { group: 'example.com', names: { kind: 'Pool' }, versions },
    });
    const pool = wrapper('Pool', { apiVersion: 'example.com/v1', spec: { size: 2 } });
    expect(outcome([pool, crd, hpa('Pool')])).toEqual(stays('kept-although-owned'));
  });
});

test.each([{ enable: 'openshift-triggers' }, { silence: 'fields-at-stake' }])(
  "a dormant rule's warning ends with %j, as it says",
  (data) => {
    const triggers = [
      { from: { kind: 'ImageStreamTag', name: 'web:1' }, fieldPath: 'spec.template.spec.containers[0].image' },
    ];
    const web = object(
      'apps/v1 Deployment shop/web',
      { spec: { template: { spec: { containers: [{ name: 'web', image: 'web' }] } } } },
      { annotations: { 'image.openshift.io/triggers': JSON.stringify(triggers) } },
    );
    expect(run(strip, [web]).warnings).toEqual([expect.stringContaining('enable=openshift-triggers ends this')]);
    expect(outcome([web], data)).toEqual(stays());
  },
);

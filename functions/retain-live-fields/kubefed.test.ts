/** Patches are written only for what KubeFed would otherwise erase. */
import { describe, expect, test } from '@jest/globals';
import { LOCAL, object, run } from '../../test/objects';
import retain from '.';

const SETTINGS = { enable: 'cluster-ip,node-port,service-account-tokens', paths: 'metadata.finalizers' };
const snapshot = (live) =>
  object(
    'fn.kpt.dev/v1alpha1 LiveSnapshot east',
    { spec: { cluster: 'east', objects: [live] } },
    { annotations: LOCAL },
  );
const wrapper = (kind, template, patches, metadata) =>
  object(
    `types.kubefed.io/v1beta1 Federated${kind} a`,
    { spec: { template, ...(patches && { overrides: [{ clusterName: 'east', clusterOverrides: patches }] }) } },
    metadata,
  );

function patched(item, live) {
  const { items, warnings } = run(retain, [item, snapshot(live)], SETTINGS);
  return { pointers: items[0].spec.overrides?.[0].clusterOverrides.map(({ path }) => path) ?? [], warnings };
}

const HTTP = { name: 'http', port: 80, protocol: 'TCP' };
const service = object(
  'v1 Service a',
  {
    spec: {
      clusterIP: '10.0.0.7',
      clusterIPs: ['10.0.0.7'],
      healthCheckNodePort: 30_001,
      ports: [
        { name: 'dns', port: 53, protocol: 'UDP', nodePort: 30_053 },
        { ...HTTP, nodePort: 30_080 },
      ],
    },
  },
  { finalizers: ['example.com/cleanup'] },
);

test.each([
  [HTTP, []],
  [{ name: 'http', port: 80 }, ['/spec/ports/0/nodePort']],
  [{ ...HTTP, name: 'web' }, ['/spec/ports/0/nodePort']],
])('a Service with the port %j gets the patches %j', (port, pointers) => {
  expect(patched(wrapper('Service', { spec: { ports: [port] } }), service)).toEqual({ pointers, warnings: [] });
});

test("a user's patch that undoes what KubeFed keeps is a warning", () => {
  const item = wrapper('Service', { spec: { ports: [HTTP] } }, [{ path: '/spec/ports', value: [HTTP] }]);
  expect(patched(item, service).warnings).toEqual([expect.stringContaining('did not retain /spec/ports/0/nodePort')]);
});

test.each([
  [{}, ['/imagePullSecrets']],
  [{ secrets: [] }, ['/imagePullSecrets']],
  [{ secrets: [{ name: 'mine' }] }, ['/secrets', '/imagePullSecrets']],
])('a ServiceAccount with the template %j gets the patches %j', (template, pointers) => {
  const live = object('v1 ServiceAccount a', {
    secrets: [{ name: 'a-token-1' }],
    imagePullSecrets: [{ name: 'a-dockercfg-1' }],
  });
  expect(patched(wrapper('ServiceAccount', template), live).pointers).toEqual(pointers);
});

test("the patches that an earlier version wrote go, and the user's stay", () => {
  const template = { spec: { ports: [HTTP] } };
  const theirs = { op: 'add', path: '/spec/type', value: 'NodePort' };
  const ours = [
    { op: 'add', path: '/spec/clusterIP', value: '10.0.0.7' },
    { op: 'add', path: '/spec/ports/0/nodePort', value: 30_080 },
  ];
  const record = ours.map(({ path }) => `spec.overrides[?@.clusterName=='east'].clusterOverrides[?@.path=='${path}']`);
  const item = wrapper('Service', template, [theirs, ...ours], {
    annotations: { 'krm-truce/retained': record.join('\n') },
  });
  expect(run(retain, [item, snapshot(service)], SETTINGS).items[0]).toEqual(wrapper('Service', template, [theirs]));
});

test("a template's annotation is evidence only if the live object has it too", () => {
  const annotations = { 'cert-manager.io/inject-ca-from': 'a/b' };
  const KIND = 'ValidatingWebhookConfiguration';
  const item = wrapper(KIND, { metadata: { annotations }, webhooks: [{ name: 'a', clientConfig: {} }] });
  const live = (metadata) =>
    object(
      `admissionregistration.k8s.io/v1 ${KIND} a`,
      { webhooks: [{ name: 'a', clientConfig: { caBundle: 'Y2E=' } }] },
      metadata,
    );
  expect(patched(item, live())).toEqual({ pointers: [], warnings: [expect.stringContaining('KubeFed drops')] });
  expect(patched(item, live({ annotations }))).toEqual({
    pointers: ['/webhooks/0/clientConfig/caBundle'],
    warnings: [],
  });
});

describe.each([
  ['only in the template', { 'cert-manager.io/inject-ca-from': 'a/b' }, false],
  ['of a Secret that refuses', { 'cert-manager.io/inject-ca-from-secret': 'a/ca' }, true],
])('a bundle that an earlier version retained for an annotation %s', (_, annotations, isLive) => {
  const KIND = 'ValidatingWebhookConfiguration';
  const POINTER = '/webhooks/0/clientConfig/caBundle';
  const record = `spec.overrides[?@.clusterName=='east'].clusterOverrides[?@.path=='${POINTER}']`;
  const retained = (value) =>
    wrapper(
      KIND,
      { metadata: { annotations }, webhooks: [{ name: 'a', clientConfig: {} }] },
      [{ op: 'add', path: POINTER, value }],
      { annotations: { 'krm-truce/retained': record } },
    );

  function afterSeeing(caBundle) {
    const webhooks = [{ name: 'a', clientConfig: { caBundle } }];
    const live = object(`admissionregistration.k8s.io/v1 ${KIND} a`, { webhooks }, isLive ? { annotations } : {});
    const { items, warnings } = run(retain, [retained('b2xk'), object('v1 Secret a/ca'), snapshot(live)]);
    return { item: items[0], warnings };
  }

  test.each(['b2xk', 'bmV3'])('stays with a warning, and follows the live value %s', (caBundle) => {
    expect(afterSeeing(caBundle)).toEqual({
      item: retained(caBundle),
      warnings: [expect.stringContaining('still retains webhooks[0].clientConfig.caBundle from cluster "east"')],
    });
  });

  test('goes once the cluster has none', () => {
    expect(afterSeeing(undefined).item.spec.overrides).toBeUndefined();
  });
});

import { describe, expect, test } from '@jest/globals';
import { LOCAL, object, run } from '../../test/objects';
import strip from '.';

const EVERY_RULE = {
  enable: 'cluster-ip,service-account-tokens,node-port,bound-volume,job-selector,node-name,owner-references',
};
const INJECT = { 'cert-manager.io/inject-ca-from': 'shop/serving' };
const EXPORTED = { uid: '1' };

const hooks = (caBundle, annotations) =>
  object(
    'admissionregistration.k8s.io/v1 MutatingWebhookConfiguration a',
    { webhooks: [{ name: 'a', clientConfig: { caBundle } }] },
    { annotations },
  );
const crd = (strategy) =>
  object(
    'apiextensions.k8s.io/v1 CustomResourceDefinition a',
    { spec: { conversion: { strategy, webhook: { clientConfig: { caBundle: 'Y2E=' } } } } },
    { annotations: INJECT },
  );
const web = (replicas, title = 'apps/v1 Deployment shop/web') => object(title, { spec: { replicas } });
const hpa = (metadata = {}, scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }) =>
  object('autoscaling/v2 HorizontalPodAutoscaler shop/web', { spec: { scaleTargetRef } }, metadata);
const service = (spec, metadata) => object('v1 Service a', { spec }, metadata);
const claim = (spec, annotations) => object('v1 PersistentVolumeClaim a', { spec }, { annotations });
const job = (more) =>
  object('batch/v1 Job a', {
    spec: {
      ...more,
      selector: { matchLabels: { 'controller-uid': '1' } },
      template: { metadata: { labels: { 'job-name': 'a', app: 'a' } } },
    },
  });
const wrapper = (kind, spec, metadata) =>
  object(`types.kubefed.io/v1beta1 Federated${kind} shop/web`, { spec }, metadata);
const plain = (value) => JSON.parse(JSON.stringify(value));

describe('stripping would do harm, so this stays', () => {
  test.each([
    ['a caBundle with no injector', [hooks('Y2E=')], EVERY_RULE],
    [
      'a caBundle whose annotation cert-manager ignores',
      [hooks('Y2E=', { 'cert-manager.io/inject-ca-from': 'no-slash' })],
      EVERY_RULE,
    ],
    [
      "a caBundle under OpenShift's alpha key",
      [hooks('Y2E=', { 'service.alpha.openshift.io/inject-cabundle': 'true' })],
      EVERY_RULE,
    ],
    ['the caBundle of a CRD that does not convert', [crd('None')], EVERY_RULE],
    ['rules without aggregation', [object('rbac.authorization.k8s.io/v1 ClusterRole a', { rules: [] })], EVERY_RULE],
    ['replicas: 0', [web(0), hpa()], EVERY_RULE],
    ['replicas in another namespace', [web(2, 'apps/v1 Deployment other/web'), hpa()], EVERY_RULE],
    [
      'replicas of another kind or group',
      [web(2, 'apps/v1 StatefulSet shop/web'), web(2, 'example.com/v1 Deployment shop/web'), hpa()],
      EVERY_RULE,
    ],
    ['replicas under an autoscaler that is never applied', [web(2), hpa({ annotations: LOCAL })], EVERY_RULE],
    ['clusterIP: None', [service({ clusterIP: 'None', clusterIPs: ['None'] })], EVERY_RULE],
    [
      'pinned addresses and ports',
      [service({ clusterIP: '10.0.0.10', healthCheckNodePort: 30_001, ports: [{ nodePort: 30_000 }] })],
      {},
    ],
    ['a pre-bound claim and its storage class', [claim({ volumeName: 'disk', storageClassName: '' })], EVERY_RULE],
    [
      "a volume's reservation",
      [object('v1 PersistentVolume a', { spec: { claimRef: { name: 'a', namespace: 'b' } } })],
      EVERY_RULE,
    ],
    [
      "users' credentials",
      [
        object('v1 ServiceAccount a', { secrets: [{ name: 'a-token-mine' }, { name: 'b' }] }),
        object('v1 Secret a-token-mine'),
      ],
      EVERY_RULE,
    ],
    ['the data of an ordinary Secret', [object('v1 Secret a', { data: { a: 'Yg==' } })], EVERY_RULE],
    ['a manual Job selector', [job({ manualSelector: true })], EVERY_RULE],
    [
      'a pinned node and owner references',
      [object('v1 Pod a', { spec: { nodeName: 'a' } }, { ownerReferences: [{ name: 'a' }] })],
      {},
    ],
    [
      'annotations, finalizers and empty maps',
      [object('v1 Pod a', { spec: { podSelector: {} } }, { finalizers: ['a'], annotations: { a: 'b' } })],
      EVERY_RULE,
    ],
    ['the status of local config', [object('v1 Pod a', { status: { a: 1 } }, { annotations: LOCAL })], EVERY_RULE],
    ['a field under a disabled rule', [web(2), hpa()], { disable: 'autoscaled-replicas' }],
    [
      'a retained value',
      [hooks('Y2E=', { ...INJECT, 'krm-truce/retained': 'webhooks[].clientConfig.caBundle' })],
      { paths: 'webhooks' },
    ],
    [
      'a value that wins or serves other clusters',
      [web(2)],
      { rules: '[{paths: [spec], ifAbsent: true}, {paths: [spec], clusters: [a]}]' },
    ],
  ])('%s', (_, items, data) => {
    expect(run(strip, items, data)).toMatchObject({ exitCode: 0, warnings: [] });
    expect(run(strip, items, data).items).toEqual(plain(items));
  });
});

describe('this goes', () => {
  const token = (body, annotations) =>
    object('v1 Secret a', { type: 'kubernetes.io/service-account-token', ...body }, { annotations });
  const account = { 'kubernetes.io/service-account.name': 'a' };
  const scale = { name: 'v1', subresources: { scale: { specReplicasPath: '.spec.size' } } };
  const poolCrd = object('apiextensions.k8s.io/v1 CustomResourceDefinition a', {
    spec: { group: 'example.com', names: { kind: 'Pool' }, versions: [scale] },
  });
  const pool = (spec) => object('example.com/v1 Pool shop/web', { spec });

  test.each([
    ['an empty placeholder', [hooks('')], hooks(undefined), {}],
    [
      'an OpenShift bundle',
      ...((make) => [[make('Y2E=')], make()])((ca) =>
        hooks(ca, { 'service.beta.openshift.io/inject-cabundle': 'True' }),
      ),
      {},
    ],
    [
      'a conversion bundle',
      [crd('Webhook')],
      { ...crd(), spec: { conversion: { strategy: 'Webhook', webhook: { clientConfig: {} } } } },
      {},
    ],
    [
      'replicas under KEDA',
      [web(2), object('keda.sh/v1alpha1 ScaledObject shop/a', { spec: { scaleTargetRef: { name: 'web' } } })],
      web(),
      {},
    ],
    [
      "a CRD's own replica field",
      [pool({ size: 2, replicas: 1 }), poolCrd, hpa({}, { kind: 'Pool', name: 'web' })],
      pool({ replicas: 1 }),
      {},
    ],
    ['an exported address', [service({ clusterIP: '10.0.0.1' }, EXPORTED)], service({}), {}],
    [
      'node ports',
      [service({ ports: [{ port: 1, nodePort: 2 }], healthCheckNodePort: 3 })],
      service({ ports: [{ port: 1 }] }),
      EVERY_RULE,
    ],
    [
      "a controller's binding",
      [
        claim(
          { volumeName: 'a' },
          { 'pv.kubernetes.io/bound-by-controller': 'yes', 'pv.kubernetes.io/bind-completed': 'yes' },
        ),
      ],
      claim({}),
      EVERY_RULE,
    ],
    ["a token's data", [token({ data: { token: 'YQ==' } }, account)], token({}, account), EVERY_RULE],
    [
      'generated Job labels',
      [job()],
      object('batch/v1 Job a', { spec: { template: { metadata: { labels: { app: 'a' } } } } }),
      EVERY_RULE,
    ],
    [
      'a node and owners',
      [object('v1 Pod a', { spec: { nodeName: 'a' } }, { ownerReferences: [] })],
      object('v1 Pod a', { spec: {} }),
      EVERY_RULE,
    ],
    ['a field whose evidence goes too', [web(2), hpa()], web(), { paths: 'spec.scaleTargetRef' }],
  ])('%s', (_, items, expected, data) => {
    expect(run(strip, items, data).items[0]).toEqual(plain(expected));
  });

  test('a real certificate is called out', () => {
    expect(run(strip, [hooks('Y2E=', INJECT)]).warnings).toEqual([
      expect.stringMatching(/an extra CA in this bundle is lost.*truce hand-over/),
    ]);
  });
});

describe('paths', () => {
  const pod = object(
    'v1 Pod a',
    {
      spec: {
        list: [
          { name: 'a', x: 1 },
          { name: 'b', x: 2 },
          { name: 'b', x: 3 },
        ],
        80: 'a',
      },
    },
    { annotations: { 'a.b/c[]': 'd' } },
  );

  test.each([
    ['spec.list[].x', { list: [{ name: 'a' }, { name: 'b' }, { name: 'b' }] }],
    ["$.spec.list[?@.name=='b']", { list: [{ name: 'a', x: 1 }] }],
    ['/spec/list/0/x', { list: [{ name: 'a' }, ...pod.spec.list.slice(1)] }],
    ['/spec/80', { 80: undefined }],
    ['spec.missing', {}],
  ])('%s', (paths, change) => {
    expect(run(strip, [pod], { paths }).items[0].spec).toEqual(plain({ ...pod.spec, ...change }));
  });

  test.each(["metadata.annotations['a.b/c[]']", '/metadata/annotations/a.b~1c[]'])(
    '%s takes the emptied map along',
    (paths) => {
      expect(run(strip, [pod], { paths }).items[0].metadata).toEqual({ name: 'a' });
    },
  );

  test.each([
    ['spec.list[].x[', 'is malformed at character 15, after "spec.list[].x["'],
    ['spec.', 'is malformed at character 6'],
    ['/spec/~2', 'is malformed at character 7'],
    ['spec.list[0]', 'by its position'],
    ['spec.list[1:]', 'by its position'],
    ['/spec/list/9', 'by its position'],
    ['/spec/list/*/x', 'has no wildcard'],
    ['metadata', 'identity'],
    ['metadata.*', 'identity'],
    ['/kind', 'identity'],
    ['$..name', 'identity'],
    ['$', 'identity'],
  ])('%s is an error', (paths, message) => {
    expect(run(strip, [pod], { paths }).errors).toEqual([expect.stringContaining(message)]);
  });

  test("a bad path in an annotation names its object, and the orchestrator's annotations are never removed", () => {
    const annotated = (paths) => [
      object(
        'v1 Pod a',
        {},
        {
          annotations: {
            'krm-truce/controller-owned': paths,
            'config.k8s.io/id': '1',
            'config.kubernetes.io/path': 'a.yaml',
          },
        },
      ),
    ];
    expect(run(strip, annotated('a[')).results).toMatchObject([
      { severity: 'error', resourceRef: { name: 'a' }, file: { path: 'a.yaml' } },
    ]);
    expect(run(strip, annotated('metadata.annotations.*')).items).toEqual(annotated('metadata.annotations.*'));
  });

  test('a descendant path reaches as deep as YAML may nest', () => {
    const nested = (leaf) => Array.from({ length: 150 }).reduce((inner) => ({ inner }), leaf);
    expect(run(strip, [object('v1 Pod a', nested({ x: 1 }))], { paths: '$..x' }).items).toEqual([
      object('v1 Pod a', nested({})),
    ]);
  });

  test('a rule applies to its own selection', () => {
    const { items } = run(strip, [web(1), web(1, 'apps/v1 Deployment a'), web(1, 'v1 Other b')], {
      rules: '[{include: [Deployment], exclude: ["*/a"], paths: [spec.replicas]}]',
    });
    expect(items.map(({ spec }) => spec)).toEqual([{}, { replicas: 1 }, { replicas: 1 }]);
  });
});

describe('KubeFed', () => {
  const template = { webhooks: [{ name: 'a', clientConfig: { caBundle: 'Y2E=' } }] };
  const injects = { op: 'add', path: '/metadata/annotations/cert-manager.io~1inject-ca-from', value: 'a/b' };
  const hooksFor = (clusters, ...clusterOverrides) =>
    wrapper('ValidatingWebhookConfiguration', {
      template,
      placement: { clusters: clusters.map((name) => ({ name })) },
      overrides: [{ clusterName: 'east', clusterOverrides }],
    });

  test.each([
    [
      hooksFor(['east'], injects, { path: '/webhooks/0/clientConfig/caBundle', value: 'eA==' }),
      'the override for cluster "east" patches it',
    ],
    [hooksFor(['east', 'west'], injects), 'but not in cluster "west"'],
  ])('a bundle is kept, with a warning (%#)', (item, reason) => {
    expect(run(strip, [item])).toMatchObject({ items: [item], warnings: [expect.stringContaining(reason)] });
  });

  test('an override can bring the injection annotation', () => {
    expect(run(strip, [hooksFor(['east'], injects)]).items[0].spec.template.webhooks[0].clientConfig).toEqual({});
  });

  test('a federated autoscaler counts, and the wrapper loses its own status', () => {
    const items = [
      { ...wrapper('Deployment', { template: { spec: { replicas: 2 } } }), status: {} },
      wrapper('HorizontalPodAutoscaler', { template: { spec: hpa().spec } }),
    ];
    expect(run(strip, items).items[0]).toEqual(
      wrapper('Deployment', { template: { spec: { replicas: 2 } }, retainReplicas: true }),
    );
  });

  test("a FederatedTypeConfig's annotation applies to its type, not to itself", () => {
    const spec = {
      size: 1,
      targetType: { group: 'example.com', kind: 'Pool' },
      federatedType: { group: 'types.kubefed.io', kind: 'FederatedPool' },
    };
    const config = object(
      'core.kubefed.io/v1beta1 FederatedTypeConfig pools',
      { spec },
      { annotations: { 'krm-truce/controller-owned': 'spec.size' } },
    );
    const { items } = run(strip, [
      config,
      wrapper('Pool', { template: { spec: { size: 1 } } }),
      object('example.com/v1 Pool a', { spec: { size: 1 } }),
    ]);
    expect(items.map((item) => item.spec)).toEqual([spec, { template: { spec: {} } }, {}]);
  });
});

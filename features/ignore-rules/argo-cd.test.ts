/** How Argo CD names what it deploys, and what it does with lists. */
import { describe, expect, test } from '@jest/globals';
import { documents, object, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';
import { truce } from '../../test/truce';

const SCALED = [
  object('apps/v1 Deployment web', { spec: { replicas: 2 } }),
  object('autoscaling/v2 HorizontalPodAutoscaler web', {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
  }),
];
const RESPECT = 'RespectIgnoreDifferences=true';

const application = (spec = {}) => object('argoproj.io/v1alpha1 Application dev', { spec });
const owning = (paths) => ({ annotations: { 'krm-truce/controller-owned': paths } });

/** The Application's spec afterwards, and the codes of the warnings. */
function spliced(holder, items, files = {}) {
  const box = new Sandbox({ 'argo.yaml': yaml(holder), 'app/all.yaml': yaml(...items), ...files });
  box.must('git init -q');
  const { findings } = truce(box, 'ignore-rules app --into argo.yaml');
  const [{ spec }] = documents(box.read('argo.yaml'));
  return { ...(spec.template?.spec ?? spec), codes: findings.map(({ code }) => code) };
}

describe('an entry has the name that the object gets', () => {
  const prefix = (namePrefix) => ({ kustomize: { namePrefix } });
  const source = { path: 'app', ...prefix('a-') };
  const SHARED = { '.argocd-source.yaml': prefix('prod-') };
  const set = (name, template = undefined) =>
    object('argoproj.io/v1alpha1 ApplicationSet all', {
      spec: {
        generators: [{ list: { elements: [{ env: 'dev' }, { env: 'test' }], template } }],
        template: { metadata: { name }, spec: { source } },
      },
    });
  const generating = (kustomize) => set('{{env}}', { spec: { source: { kustomize } } });

  test.each([
    ['from the shared file', application({ source: { path: 'app' } }), SHARED, ['prod-web']],
    ['which beats the Application', application({ source }), SHARED, ['prod-web']],
    [
      "and yields to the Application's own",
      application({ source }),
      { ...SHARED, '.argocd-source-dev.yaml': prefix('b-') },
      ['b-web'],
    ],
    ["but not to another's", application({ source }), { '.argocd-source-test.yaml': prefix('b-') }, ['a-web']],
    ['which a null does not remove', application({ source }), { '.argocd-source.yaml': prefix(null) }, ['a-web']],
    ["from a hydrator's source", application({ sourceHydrator: { drySource: source } }), {}, ['a-web']],
    ["from a generator's template", generating({ namePrefix: 'b-' }), {}, ['b-web']],
    ["together with the set's", generating({ nameSuffix: '-z' }), {}, ['a-web-z']],
    [
      'in each Application that a set may generate',
      set('shop-{{env}}'),
      { '.argocd-source-shop-dev.yaml': prefix('b-'), '.argocd-source-other.yaml': prefix('c-') },
      ['a-web', 'b-web'],
    ],
  ])('%s', (_, holder, overrides, names) => {
    const files = Object.fromEntries(Object.entries(overrides).map(([name, value]) => [`app/${name}`, yaml(value)]));
    const { ignoreDifferences, codes } = spliced(holder, SCALED, {
      ...files,
      'app/kustomization.yaml': 'resources: [all.yaml]\n',
    });
    expect([ignoreDifferences.map(({ name }) => name), codes]).toEqual([names, []]);
  });

  test.each([
    [{ sourceHydrator: { drySource: { ...source, path: 'elsewhere' } } }],
    [{ sources: [{ ...source, path: 'elsewhere' }] }],
  ])('or a warning, with %j', (spec) => {
    expect(spliced(application(spec), SCALED).codes).toEqual(['entry-misses-object']);
  });
});

test.each([
  ['', 'ServiceAccount', '.imagePullSecrets[] | select(.name | test("-dockercfg-"))', true],
  ['', 'ServiceAccount', '.secrets[] | select(.name | test("-dockercfg-"))', false],
  ['', 'Pod', '.spec.imagePullSecrets[] | select(.name | test("-dockercfg-"))', false],
  ['discovery.k8s.io', 'EndpointSlice', '.ports[].port', true],
])('whether a list has a merge key depends on the kind: %s %s %s', (group, kind, expression, freezes) => {
  const holder = application({ ignoreDifferences: [{ group, kind, jqPathExpressions: [expression] }] });
  expect(spliced(holder, SCALED)).toMatchObject({
    syncPolicy: { syncOptions: [freezes ? 'ApplyOutOfSyncOnly=true' : RESPECT] },
    codes: freezes ? ['list-would-freeze'] : [],
  });
});

describe('a list in which the manifest has no ignored field', () => {
  const hooks = (...bundles) =>
    object(
      'admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration policy',
      { webhooks: bundles.map((caBundle, position) => ({ name: `hook${position}`, clientConfig: { caBundle } })) },
      owning('webhooks[].clientConfig.caBundle'),
    );
  const routes = (weight) =>
    object('a.b/v1 Routes web', { spec: { to: [{ name: 'a', weight }] } }, owning('spec.to[].weight'));

  test.each([
    ['is reset if the object is replaced', ['Replace=true'], hooks(undefined), ['entry-needs-field']],
    ['unless one element has it', ['Replace=true'], hooks(undefined, 'Y2E='), []],
    ['is safe if it is merged', [], hooks(undefined), []],
    [
      'is frozen or reset if it has no merge key',
      [RESPECT],
      routes(undefined),
      ['entry-needs-field', 'list-is-frozen'],
    ],
    ['and only frozen with a first value', [RESPECT], routes(1), ['list-is-frozen']],
  ])('%s', (_, syncOptions, item, codes) => {
    expect(spliced(application({ syncPolicy: { syncOptions } }), [item]).codes.sort()).toEqual(codes);
  });
});

test("a port without a protocol has its CRD's default", () => {
  const items = { properties: { protocol: { default: 'HTTP' } } };
  const openAPIV3Schema = { properties: { spec: { properties: { ports: { items } } } } };
  const crd = object('apiextensions.k8s.io/v1 CustomResourceDefinition gates.a.b', {
    spec: { group: 'a.b', names: { kind: 'Gate' }, versions: [{ name: 'v1', schema: { openAPIV3Schema } }] },
  });
  const gate = object('a.b/v1 Gate web', { spec: { ports: [{ port: 80, size: 1 }] } }, owning('spec.ports[].size'));
  expect(spliced(application(), [crd, gate]).ignoreDifferences[0].jqPathExpressions).toEqual([
    '.spec.ports[]? | select(.port == 80 and (.protocol // "HTTP") == "HTTP") | .size',
  ]);
});

/** Owned fields that the manifest lacks, as it does after a strip. */
import { describe, expect, test } from '@jest/globals';
import { documents, object, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';
import { truce } from '../../test/truce';

const INTO = 'ignore-rules app --into sync.yaml';

const web = (spec, metadata = {}) => object('apps/v1 Deployment shop/web', { spec }, metadata);
const AUTOSCALER = object('autoscaling/v2 HorizontalPodAutoscaler shop/web', {
  spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
});
const owning = (paths) => ({ annotations: { 'krm-truce/controller-owned': paths } });
const syncOptions = (options) => ({ annotations: { 'argocd.argoproj.io/sync-options': options } });

const application = (spec = {}) => object('argoproj.io/v1alpha1 Application shop', { spec });
const applicationSet = (spec = {}) =>
  object('argoproj.io/v1alpha1 ApplicationSet shop', { spec: { template: { spec } } });
const RELEASE = object('helm.toolkit.fluxcd.io/v2 HelmRelease shop/web', { spec: {} });
const KUSTOMIZATION = object('kustomize.toolkit.fluxcd.io/v1 Kustomization shop', { spec: { path: './app' } });

const scene = (holder, ...items) => new Sandbox({ 'sync.yaml': yaml(holder), 'app/web.yaml': yaml(...items) });
const pointersIn = (text) => text.match(/(?<=- )\/\S+/g) ?? [];
const codesOf = (box, words = INTO) => truce(box, words).findings.map(({ code }) => code);

describe.each([application(), applicationSet(), RELEASE])('the $kind', (holder) => {
  test.each([
    ['an autoscaler', (spec) => [web(spec), AUTOSCALER], ''],
    ['an annotation', (spec) => [web(spec, owning('spec.replicas'))], ''],
    ['a setting', (spec) => [web(spec)], '-- paths=spec.replicas'],
  ])('has the same entry before and after a strip, by %s', (_, items, settings) => {
    const box = scene(holder, ...items({ replicas: 2, paused: false }));
    box.must(`truce ${INTO} ${settings}`);
    expect(pointersIn(box.read('sync.yaml'))).toEqual(['/spec/replicas']);

    box.write({ 'app/web.yaml': yaml(...items({ paused: false })) });
    expect(truce(box, `${INTO} ${settings}`)).toMatchObject({ codes: [], changed: [] });
    const fresh = box.clone().write({ 'sync.yaml': yaml(holder) });
    fresh.must(`truce ${INTO} ${settings}`);
    expect(fresh.read('sync.yaml')).toBe(box.read('sync.yaml'));
  });

  test('keeps the entry of a stripped placeholder, until the field has a real value', () => {
    const hooks = (...bundles) =>
      object('admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration policy', {
        webhooks: bundles.map((caBundle, position) => ({
          name: `hook${position}`,
          clientConfig: { url: 'u', caBundle },
        })),
      });
    const box = scene(holder, hooks('Cg==', undefined, 'Cg=='));
    box.must(`truce ${INTO}`);
    expect(box.read('sync.yaml').match(/caBundle/g)).toHaveLength(2);
    box.write({ 'app/web.yaml': yaml(hooks(undefined, undefined, undefined)) });
    expect(truce(box, INTO).changed).toEqual([]);
    box.write({ 'app/web.yaml': yaml(hooks('Q0E=', undefined, undefined)) });
    expect(codesOf(box)).toContain('entry-removed');
    expect(box.read('sync.yaml').match(/caBundle/g)).toHaveLength(1);
  });

  test('loses the entry with the owner', () => {
    const box = scene(holder, web({}), AUTOSCALER);
    box.must(`truce ${INTO}`);
    expect(codesOf(box.write({ 'app/web.yaml': yaml(web({})) }))).toEqual(['entry-removed']);
    expect(pointersIn(box.read('sync.yaml'))).toEqual([]);
  });
});

describe('Argo CD', () => {
  const printed = (words, ...items) =>
    new Sandbox().must(`truce ignore-rules - --for argocd ${words}`, yaml(...items)).stdout;

  test.each([{}, syncOptions('Replace=true')])('is printed the same entry after a strip, with %j', (metadata) => {
    const stripped = printed('', web({}, metadata), AUTOSCALER);
    expect(pointersIn(stripped)).toEqual(['/spec/replicas']);
    expect(stripped).toBe(printed('', web({ replicas: 2 }, metadata), AUTOSCALER));
  });

  test('gets no entry for a path that cannot have been stripped from the object', () => {
    expect(pointersIn(printed('-- paths=spec.replicas', object('v1 ConfigMap a')))).toEqual([]);
    expect(pointersIn(printed('-- paths=metadata.labels', web({})))).toEqual([]);
  });

  const REPLACING = { syncPolicy: { syncOptions: ['Replace=true'] } };

  test.each([
    [application(), syncOptions('Replace=true'), ['/data/key']],
    [application(), syncOptions('Prune=false, Replace=true'), ['/data/key']],
    [application(REPLACING), {}, ['/data/key']],
    [applicationSet(REPLACING), {}, ['/data/key']],
    [application(), syncOptions('Replace=false'), []],
    [RELEASE, syncOptions('Replace=true'), []],
  ])('unless Replace=true would erase it, case %#', (holder, metadata, pointers) => {
    const box = scene(holder, object('v1 ConfigMap a', {}, metadata));
    box.must(`truce ${INTO} -- paths=data.key`);
    expect(pointersIn(box.read('sync.yaml'))).toEqual(pointers);
  });

  test('an owner that may be absent is named only if the missing field would be erased', () => {
    const selective = structuredClone(AUTOSCALER);
    selective.metadata.annotations = { 'configmanagement.gke.io/cluster-selector': 'prod' };
    expect(codesOf(scene(application(), web({}), selective))).toEqual([]);
    expect(codesOf(scene(application(), web({}, syncOptions('Replace=true')), selective))).toEqual(['owner-uncertain']);
  });
});

describe('a Flux Kustomization', () => {
  const ROLLOUT = object('argoproj.io/v1alpha1 Rollout shop/web', {
    spec: { strategy: { blueGreen: { activeService: 'web' } } },
  });
  const service = (selector) => object('v1 Service shop/web', { spec: { selector: { app: 'web', ...selector } } });
  const HASH = '/spec/selector/rollouts-pod-template-hash';

  test('loses the entry with the field', () => {
    const box = scene(KUSTOMIZATION, web({ replicas: 2 }), AUTOSCALER);
    box.must(`truce ${INTO}`);
    expect(codesOf(box.write({ 'app/web.yaml': yaml(web({}), AUTOSCALER) }))).toEqual(['entry-removed']);
    expect(box.read('sync.yaml')).toBe(yaml(KUSTOMIZATION));
  });

  test('gets none for a key that is missing from a selector, and a warning until it has a value', () => {
    const box = scene(KUSTOMIZATION, ROLLOUT, service());
    expect(truce(box, INTO)).toMatchObject({ codes: ['app/web.yaml entry-needs-field'], changed: [] });
    const { stdout, stderr } = box.must('truce ignore-rules app --for flux');
    expect([documents(stdout), stderr]).toEqual([[{ ignore: [] }], expect.stringContaining('[entry-needs-field]')]);

    box.write({ 'app/web.yaml': yaml(ROLLOUT, service({ 'rollouts-pod-template-hash': 'first' })) });
    expect([codesOf(box), pointersIn(box.read('sync.yaml'))]).toEqual([['needs-flux-2-9'], [HASH]]);
  });

  test('unlike a HelmRelease', () => {
    const box = scene(RELEASE, ROLLOUT, service());
    expect(codesOf(box)).toEqual([]);
    expect(pointersIn(box.read('sync.yaml'))).toContain(HASH);
  });

  test.each([
    ['v1 Service a', []],
    ['example.com/v1 Gateway a', ['entry-needs-field']],
  ])('gets none in a list of %s, and a warning only if that is applied whole', (id, codes) => {
    const box = scene(KUSTOMIZATION, object(id, { spec: { ports: [{ port: 80 }] } }, owning('spec.ports[].nodePort')));
    expect([codesOf(box), pointersIn(box.read('sync.yaml'))]).toEqual([codes, []]);
  });

  test('gets none that would also cover a namesake without the field', () => {
    const anywhere = object('apps/v1 Deployment web', { spec: { replicas: 2 } }, owning('spec.replicas'));
    const box = scene(KUSTOMIZATION, anywhere, web({}));
    expect([codesOf(box), pointersIn(box.read('sync.yaml'))]).toEqual([['entry-needs-field'], []]);
  });
});

test.each([
  ['stays once a field has been stripped', {}, 'RespectIgnoreDifferences=true', 'list-is-frozen'],
  ['gives way while the manifest has the field', { replicas: 2 }, 'ApplyOutOfSyncOnly=true', 'list-would-freeze'],
])('when a list would freeze, the option that was set for the entries %s', (_, spec, option, code) => {
  const box = scene(application(), web(spec), AUTOSCALER);
  box.must(`truce ${INTO}`);
  const routes = object(
    'a.b/v1 Routes shop/web',
    { spec: { routes: [{ name: 'a', weight: 1 }] } },
    owning('spec.routes[].weight'),
  );
  expect(codesOf(box.write({ 'app/routes.yaml': yaml(routes) }))).toEqual([code]);
  expect(documents(box.read('sync.yaml'))[0].spec.syncPolicy.syncOptions).toEqual([option]);
});

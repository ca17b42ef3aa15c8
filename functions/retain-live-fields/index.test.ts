import { describe, expect, test } from '@jest/globals';
import { LOCAL, object, run } from '../../test/objects';
import retain from '.';

const RETAINED = 'krm-truce/retained';
const snapshot = (cluster, ...objects) =>
  object(`fn.kpt.dev/v1alpha1 LiveSnapshot ${cluster}`, { spec: { cluster, objects } }, { annotations: LOCAL });
const pod = (spec, metadata) => object('v1 Pod shop/a', { spec }, metadata);
const retained = (manifest, live, data) => run(retain, [manifest, snapshot('east', live)], data).items[0];

test('a refused path is blamed on its own annotation, although another object has retained the same', () => {
  const path = '/spec/a/0';
  const first = object('v1 Pod shop/first', { spec: { a: { 0: 'x' } } }, { annotations: { [RETAINED]: path } });
  const second = pod({ a: ['x'] }, { annotations: { 'krm-truce/controller-owned': path } });
  const [error] = run(retain, [first, second, snapshot('east', second)]).results;
  expect(error.message).toContain('in the annotation krm-truce/controller-owned');
});

test('elements are paired by key, and those that the manifest lacks are not invented', () => {
  const live = pod({
    containers: [
      { name: 'sidecar', image: 's' },
      { name: 'b', image: 'b:2' },
      { name: 'a', image: 'a:2' },
    ],
  });
  const { spec } = retained(pod({ containers: [{ name: 'a', image: 'a:1' }, { name: 'b' }] }), live, {
    paths: 'spec.containers[].image',
  });
  expect(spec.containers).toEqual([
    { name: 'a', image: 'a:2' },
    { name: 'b', image: 'b:2' },
  ]);
});

test('elements without a key are never paired by position', () => {
  const manifest = pod({ list: [{ x: 1 }] });
  const { items, warnings } = run(retain, [manifest, snapshot('east', pod({ list: [{ x: 2 }] }))], {
    paths: 'spec.list[].x',
  });
  expect([items[0], warnings]).toEqual([manifest, [expect.stringContaining('no unique name or port')]]);
});

test('a claimed element joins the list, and leaves it when the cluster drops it', () => {
  const account = (...names) => object('v1 ServiceAccount shop/a', { secrets: names.map((name) => ({ name })) });
  const data = { enable: 'service-account-tokens' };
  const first = retained(account('mine'), account('a-token-1', 'theirs', 'a-token-2'), data);
  expect(first.secrets).toEqual(account('mine', 'a-token-1', 'a-token-2').secrets);
  const second = retained(first, account('a-token-3', 'a-token-2'), data);
  expect(second.secrets).toEqual(account('mine', 'a-token-2', 'a-token-3').secrets);
  expect(retained(second, account(), data)).toEqual(account('mine'));
});

test("with ifAbsent the manifest's value wins, but ours is refreshed", () => {
  const data = { rules: '[{paths: [spec.a, spec.b], ifAbsent: true}]' };
  const first = retained(pod({ a: 'mine' }), pod({ a: 1, b: 1 }), data);
  expect(first).toEqual(pod({ a: 'mine', b: 1 }, { annotations: { [RETAINED]: 'spec.b' } }));
  expect(retained(first, pod({ a: 2, b: 2 }), data).spec).toEqual({ a: 'mine', b: 2 });
});

test('server metadata and status are never copied, and the owning inventory always is', () => {
  const owner = { 'config.k8s.io/owning-inventory': 'abc' };
  const live = { ...pod({}, { uid: '1', annotations: owner }), status: { phase: 'Running' } };
  expect(retained(pod({}), live, { paths: 'status.phase,metadata.uid', disable: 'server-metadata' })).toEqual(
    pod({}, { annotations: { ...owner, [RETAINED]: "metadata.annotations['config.k8s.io/owning-inventory']" } }),
  );
});

test('a placeholder is filled and then refreshed, and a real bundle beside it is left', () => {
  const hooks = (bundles) =>
    object('admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration a', {
      webhooks: Object.entries(bundles).map(([name, caBundle]) => ({ name, clientConfig: { caBundle } })),
    });
  const first = retained(hooks({ a: 'Cg==', b: 'own' }), hooks({ b: 'x', a: 'one' }));
  expect(retained(first, hooks({ b: 'x', a: 'two' })).webhooks).toEqual(hooks({ a: 'two', b: 'own' }).webhooks);
});

test("renaming an element drops its path, and leaves the value as the user's", () => {
  const data = { paths: 'spec.containers[].image' };
  const live = pod({
    containers: [
      { name: 'a', image: 'a:2' },
      { name: 'b', image: 'b:2' },
    ],
  });
  const first = retained(pod({ containers: [{ name: 'a' }, { name: 'b' }] }), live, data);
  first.spec.containers[0].name = 'renamed';
  delete first.spec.containers[1].image;

  const { items, warnings } = run(retain, [first, snapshot('east', live)], data);
  expect(warnings).toEqual([expect.stringMatching(/spec.containers\[\?@.name=='a'\].image.* now yours/)]);
  expect(items[0].spec.containers).toEqual([
    { name: 'renamed', image: 'a:2' },
    { name: 'b', image: 'b:2' },
  ]);
  expect(items[0].metadata.annotations[RETAINED]).toBe("spec.containers[?@.name=='b'].image");
  expect(run(retain, items, data)).toMatchObject({ items, warnings: [] });
});

test('with several snapshots, cluster chooses', () => {
  const items = [pod({}), snapshot('east', pod({ a: 'east' })), snapshot('west', pod({ a: 'west' }))];
  const paths = 'spec.a';
  expect(run(retain, items, { paths, cluster: 'west' }).items[0].spec).toEqual({ a: 'west' });
  expect(run(retain, items, { paths }).errors[0]).toContain('set cluster to one of east, west');
  expect(run(retain, items, { paths, cluster: 'wets' }).errors[0]).toContain('Did you mean "west"?');
  expect(run(retain, [...items, snapshot('east')]).errors[0]).toContain('both snapshots of cluster "east"');
  expect(run(retain, [pod({})]).warnings[0]).toContain('no LiveSnapshot');
});

describe('a Federated object', () => {
  const wrapper = (overrides) =>
    object('types.kubefed.io/v1beta1 FederatedPod shop/a', {
      spec: { template: { spec: { z: 1 } }, ...(overrides && { overrides }) },
    });
  const add = (path, value) => ({ op: 'add', path, value });
  const render = (item, east, west, data) =>
    run(retain, [item, snapshot('east', pod(east)), snapshot('west', pod(west))], data).items[0];

  test("patches join a cluster's entry and leave the user's alone", () => {
    const theirs = { path: '/spec/b', value: 'mine' };
    const item = render(
      wrapper([{ clusterName: 'west', clusterOverrides: [theirs] }]),
      { a: 1, z: 1 },
      { a: 2, b: 2 },
      { paths: 'spec.a,spec.b,spec.z' },
    );
    expect(item.spec.overrides).toEqual([
      { clusterName: 'west', clusterOverrides: [theirs, add('/spec/a', 2)] },
      { clusterName: 'east', clusterOverrides: [add('/spec/a', 1)] },
    ]);
  });

  test('a patch adds the missing parents, for the clusters of its rule', () => {
    const live = { deep: { a: 1, b: 2, c: 3 } };
    const { spec } = render(wrapper(), live, live, {
      rules: '[{paths: [spec.deep.a, spec.deep.b], clusters: [west]}]',
    });
    expect(spec.overrides).toEqual([{ clusterName: 'west', clusterOverrides: [add('/spec/deep', { a: 1, b: 2 })] }]);
  });

  test('our patches are refreshed, and go with their values', () => {
    const data = { paths: 'spec.a' };
    const second = render(render(wrapper(), { a: 1 }, { a: 2 }, data), {}, { a: 3 }, data);
    expect(second.spec.overrides).toEqual([{ clusterName: 'west', clusterOverrides: [add('/spec/a', 3)] }]);
    expect(render(second, {}, {}, data)).toEqual(wrapper());
  });
});

describe('an upgrade carries no more by itself', () => {
  const hooks = (failurePolicy, clientConfig) =>
    object(
      'admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration a',
      { webhooks: [{ name: 'a', failurePolicy, clientConfig }] },
      { labels: { 'istio.io/rev': 'default' } },
    );
  const manifest = hooks('Ignore', {});
  const live = (caBundle) => hooks('Fail', { caBundle });

  test('a dormant rule carries its fields, needed ones too, only once it is enabled', () => {
    expect(retained(manifest, live('one'))).toEqual(manifest);
    const first = retained(manifest, live('one'), { enable: 'istio' });
    expect(first.webhooks).toEqual(live('one').webhooks);
    expect(retained(first, live('two'), { enable: 'istio' }).webhooks).toEqual(live('two').webhooks);
  });

  test('a count of 0 under KEDA stays', () => {
    const web = (replicas) => object('apps/v1 Deployment shop/web', { spec: { replicas } });
    const scaled = object('keda.sh/v1alpha1 ScaledObject shop/a', { spec: { scaleTargetRef: { name: 'web' } } });
    expect(run(retain, [web(0), scaled, snapshot('east', web(4))]).items[0]).toEqual(web(0));
  });

  test('the metadata of templates is never copied', () => {
    const web = (metadata) => object('apps/v1 Deployment shop/web', { spec: { template: { metadata } } });
    expect(retained(web({}), web({ creationTimestamp: null }), { enable: 'template-metadata' })).toEqual(web({}));
  });
});

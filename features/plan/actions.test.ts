/** The one action that `truce plan` gives each object. What kpt and the API server really do is in e2e/plan.test.ts. */
import { expect, test } from '@jest/globals';
import { edited } from '../../test/immutable-cases';
import { kptfile, LOCAL, object, yaml } from '../../test/objects';
import { claim, committed, FLAGS, KEEP, packageFiles, plan, planOfChange, WEB } from '../../test/plans';

test('each object that differs has one, in JSON with its identity, package and file', () => {
  const result = planOfChange(
    [WEB, FLAGS, claim('old', KEEP)],
    [edited(WEB, { 'spec.replicas': 3 }), object('v1 Service shop/web')],
  );
  const where = { namespace: 'shop', unit: 'Package shop', applier: 'kpt', package: 'shop', file: 'shop/objects.yaml' };
  expect(result.json).toEqual({
    actions: [
      { action: 'prune', group: '', kind: 'ConfigMap', name: 'flags', ...where },
      {
        action: 'keep',
        group: '',
        kind: 'PersistentVolumeClaim',
        name: 'old',
        ...where,
        reason: 'it carries cli-utils.sigs.k8s.io/on-remove: keep',
      },
      {
        action: 'update',
        group: 'apps',
        kind: 'Deployment',
        name: 'web',
        ...where,
        paths: ['spec.replicas'],
        values: [{ path: 'spec.replicas', before: 2, after: 3 }],
      },
      { action: 'create', group: '', kind: 'Service', name: 'web', ...where },
    ],
    findings: [],
    summary: 'Plan: 1 to create, 1 to update, 1 to keep, 1 to prune.',
    exitCode: 0,
  });
});

test('another file, format, comment, version or line end changes nothing', () => {
  const hpa = (version) =>
    object(`autoscaling/${version} HorizontalPodAutoscaler shop/web`, { spec: { maxReplicas: 3 } });
  const box = committed(packageFiles('shop', [WEB, FLAGS, hpa('v1')]));
  box.remove('shop/objects.yaml');
  box.write({
    'shop/sub/Kptfile': yaml(kptfile('sub')),
    'shop/sub/web.yml': `\uFEFF# moved\r\n${JSON.stringify(edited(WEB, { 'metadata.labels': {}, 'spec.paused': null }))}\r\n`,
    'shop/list.yaml': yaml({ apiVersion: 'v1', kind: 'List', items: [hpa('v2'), FLAGS] }),
  });
  expect(plan(box)).toMatchObject({ status: 0, actions: [], codes: [] });
});

test('a known change of group is an update, and any other a new object', () => {
  const ingress = (apiVersion) => object(`${apiVersion} Ingress shop/web`);
  const known = planOfChange([ingress('extensions/v1beta1')], [ingress('networking.k8s.io/v1')]);
  expect(known.json.actions).toMatchObject([{ action: 'update', group: 'networking.k8s.io', paths: ['apiVersion'] }]);
  expect(planOfChange([ingress('a.example.com/v1')], [ingress('b.example.com/v1')]).actions).toEqual([
    'prune Ingress shop/web',
    'create Ingress shop/web',
  ]);
});

test('list elements are named by their keys, and a new order is a change of the list', () => {
  const containers = 'spec.template.spec.containers';
  const pathsAfter = (now) => {
    const old = edited(WEB, {
      [containers]: [{ name: 'a', args: ['x'], ports: [{ containerPort: 80 }] }, { name: 'b' }],
    });
    return planOfChange([old], [edited(old, now)]).json.actions[0].paths;
  };
  expect(
    pathsAfter({
      [`${containers}.0.args`]: ['y'],
      [`${containers}.0.ports.0.name`]: 'http',
      [`${containers}.1.name`]: 'c',
    }),
  ).toEqual([
    `${containers}[name="a"].args`,
    `${containers}[name="a"].ports[containerPort=80].name`,
    `${containers}[name="c"]`,
    `${containers}[name="b"]`,
  ]);
  expect(
    pathsAfter({ [containers]: [{ name: 'b' }, { name: 'a', args: ['x'], ports: [{ containerPort: 80 }] }] }),
  ).toEqual([containers]);
});

test('an object that becomes local config, is hidden by .krmignore or turns into JSON is pruned', () => {
  const files = Object.fromEntries(
    ['a', 'b', 'c'].map((name) => [`shop/${name}.yaml`, yaml(object(`v1 ConfigMap shop/${name}`))]),
  );
  const box = committed({ ...packageFiles('shop', []), ...files });
  box.write({
    'shop/a.yaml': yaml(object('v1 ConfigMap shop/a', {}, { annotations: LOCAL })),
    'shop/.krmignore': 'b.yaml\n',
  });
  box.write({ 'shop/c.json': JSON.stringify(object('v1 ConfigMap shop/c')) }).must('rm shop/c.yaml && truce render');
  expect(plan(box).actions).toEqual(['a', 'b', 'c'].map((name) => `prune ConfigMap shop/${name}`));
});

test('a cluster-scoped object stays the same when its CRD moves to another package', () => {
  const crd = object('apiextensions.k8s.io/v1 CustomResourceDefinition zones.example.com', {
    spec: { group: 'example.com', scope: 'Cluster', names: { kind: 'Zone' } },
  });
  const zone = object('example.com/v1 Zone north');
  const step = { exec: 'truce-generate-inventory', configMap: { defaultNamespace: 'shop' } };
  expect(planOfChange([crd, zone], [zone], [step]).actions).toEqual([
    'prune CustomResourceDefinition zones.example.com',
  ]);
});

test("namesakes that Config Sync's selectors keep apart are several objects", () => {
  const inCluster = (cluster, a) =>
    edited(FLAGS, { 'metadata.annotations': { 'configsync.gke.io/cluster-name-selector': cluster }, 'data.a': a });
  const result = planOfChange(
    [inCluster('east', '1'), inCluster('west', '2'), inCluster('north', '3')],
    [inCluster('west', '2'), inCluster('east', '4')],
  );
  expect(result.actions).toEqual(['prune ConfigMap shop/flags', 'update ConfigMap shop/flags']);
});

test.each(['text', 'json', 'github', 'markdown'])("a Secret's values never appear in %s", (format) => {
  const secret = (value) =>
    object('v1 Secret shop/key', { immutable: true, stringData: { key: value }, data: { other: btoa(value) } });
  const box = committed(packageFiles('shop', [secret('hunter-one')]));
  const { output, status } = box
    .write({ 'shop/objects.yaml': yaml(secret('hunter-two')) })
    .run(`truce plan --format ${format}`);
  expect([status, output]).toEqual([1, expect.stringContaining('stringData.key')]);
  expect(output).not.toMatch(new RegExp(`hunter|${btoa('hunter')}`));
});

test.each(['*hunter', '!hunter!2', '!hunter%zz', '!<hunter two>', '@hunter', '"hunter\\q"'])(
  'a password such as %s that is no YAML is not repeated',
  (value) => {
    const box = committed(packageFiles('shop', [FLAGS]));
    box.write({ 'shop/key.yaml': `${yaml(object('v1 Secret shop/key'))}stringData:\n  password: ${value}\n` });
    const { status, output } = box.run('truce plan --format markdown');
    expect([status, output]).toEqual([2, expect.not.stringContaining('hunter')]);
  },
);

test('a change to an object that two folders of a package define is not passed over', () => {
  const both = yaml(WEB, claim('data'));
  const box = committed({ 'shop/Kptfile': yaml(kptfile('shop')), 'shop/prod/a.yaml': both, 'shop/test/a.yaml': both });
  box.write({ 'shop/new.yaml': yaml(object('v1 Service shop/web')) });
  expect(plan(box)).toMatchObject({ actions: ['create Service shop/web'], codes: [] });

  box.write({ 'shop/prod/a.yaml': yaml(edited(WEB, { 'spec.selector.matchLabels.app': 'b' })) });
  const inBoth = ['prod', 'test'].map((folder) => ({ code: 'defined-twice', file: `shop/${folder}/a.yaml` }));
  expect(plan(box).json.findings).toMatchObject([...inBoth, ...inBoth]);
});

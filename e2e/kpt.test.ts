import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import { documents, FIVE, kptfile, MANAGED_BY, object, yaml } from '../test/objects';
import { ROOT, Sandbox } from '../test/sandbox';
import { changedLines, describeWith, objectsByFile, RENDER, withPipeline } from './tools';

const PIPELINES = readdirSync(`${ROOT}/pipelines`).filter((name) => existsSync(`${ROOT}/pipelines/${name}/Kptfile`));
const LABEL = `+${MANAGED_BY}: kpt`;

describeWith(['kpt'], 'example pipelines', () => {
  test.each(PIPELINES)('%s gives the expected files, three times, and truce agrees', (name) => {
    const [byKpt, expected] = [Sandbox.copyOf(`pipelines/${name}`), Sandbox.copyOf(`pipelines/${name}`)];
    expected.must('git apply', readFileSync(`${ROOT}/testdata/pipelines/${name}.diff`));
    for (let render = 0; render < 3; render++) {
      byKpt.must(RENDER);
      expect(byKpt.files()).toEqual(expected.files());
    }
    byKpt.must('truce render --check');
  });

  test("kpt's attribution annotation does not make the two tools alternate", () => {
    const box = Sandbox.copyOf('pipelines/storefront');
    box.must(`unset KPT_DISABLE_ATTRIBUTION; truce render && ${RENDER} && truce render --check`);
    expect(box.read('analytics/topic.yaml')).toContain('cnrm.cloud.google.com/blueprint');
  });

  test('the staged move opts in staging, then production', () => {
    const box = Sandbox.copyOf('pipelines/staged-opt-in');
    const optedIn = () =>
      box.must(`${RENDER} && grep -c 'reconciler: direct' staging.yaml production.yaml; true`).stdout;
    expect(optedIn()).toBe('staging.yaml:1\nproduction.yaml:0\n');
    box.edit('stage.yaml', / {2}include:\n.*\n/, '');
    expect(optedIn()).toBe('staging.yaml:1\nproduction.yaml:1\n');
  });

  test('kpt and truce agree on the tree after a source is changed, and after one is deleted', () => {
    const byKpt = Sandbox.copyOf('pipelines/namespace-tree');
    byKpt.must(RENDER);
    byKpt.edit('trust.yaml', '"on"', '"off"').remove('payments/network.yaml');
    const byTruce = byKpt.clone();
    byKpt.must(RENDER);
    byTruce.must('truce render');
    expect(byKpt.files()).toEqual(byTruce.files());
    expect(JSON.stringify(byKpt.files())).not.toContain('within-team');
    expect(byKpt.read('propagated/checkout/configmap_trust.yaml')).toContain('strict: "off"');
  });
});

describeWith(['kpt'], 'kpt fn eval and pipes', () => {
  const files = { 'app.yaml': yaml(object('v1 ConfigMap a'), object('v1 Secret b')) };
  const labels = (text) => documents(text).map(({ metadata }) => metadata.labels);

  test('eval takes settings as arguments', () => {
    const box = new Sandbox(files);
    box.must('kpt fn eval . --exec truce-set-managed-by -- manager=flux exclude=Secret');
    expect(labels(box.read('app.yaml'))).toEqual([{ [MANAGED_BY]: 'flux' }, undefined]);
  });

  test('source and sink chain with a function on the kpt-functions SDK', () => {
    const box = new Sandbox({ 'in/app.yaml': files['app.yaml'], 'in/Kptfile': yaml(kptfile('in')) });
    buildSync({
      entryPoints: [`${ROOT}/scripts/bench/sdk-function.ts`],
      bundle: true,
      platform: 'node',
      outfile: box.path('sdk.js'),
      logLevel: 'error',
    });
    box.must('kpt fn source in | truce-generate-inventory | node sdk.js | truce-disable-status | kpt fn sink out');
    expect(labels(box.read('out/app.yaml'))).toEqual([{ [MANAGED_BY]: 'kpt' }, { [MANAGED_BY]: 'kpt' }]);
    const [inventory] = documents(box.read('out/resourcegroup.yaml'));
    expect(inventory.metadata.annotations['configsync.gke.io/status']).toBe('disabled');
    expect(inventory.spec.resources).toHaveLength(2);
  });

  test.each([
    ['empty input', { exec: 'sh -c "truce-set-managed-by </dev/null"' }, 'the input is empty'],
    ['broken YAML', { exec: `sh -c "echo 'a: b: c' | truce-set-managed-by"` }, 'cannot read the input as YAML: line 1'],
    ['no ResourceList', { exec: `sh -c "echo 'kind: Pod' | truce-set-managed-by"` }, 'not a ResourceList: it is a Pod'],
    ['an unknown key', { exec: 'truce-set-managed-by', configMap: { manger: 'x' } }, 'Did you mean "manager"?'],
    ['an invalid label', { exec: 'truce-set-managed-by', configMap: { manager: 'a b' } }, 'must be a label value'],
    ['selectors', { exec: 'truce-generate-inventory', selectors: [{ kind: 'Secret' }] }, 'needs the whole package'],
    [
      'selectors that match nothing',
      { exec: 'truce-generate-inventory', configMap: { name: 'a' }, selectors: [{ kind: 'Pod' }] },
      'has no items',
    ],
    ['exclude', { exec: 'truce-propagate-objects', exclude: [{ kind: 'Secret' }] }, 'needs the whole package'],
  ])('%s fails with its cause, and the package stays as it was', (_, step, cause) => {
    const box = new Sandbox({ ...files, Kptfile: yaml(kptfile('shop', ['disable-status', step])) });
    const before = box.files();
    const { status, output } = box.run(RENDER);
    expect(output).toContain(cause);
    expect(status).toBe(1);
    expect(box.files()).toEqual(before);
  });

  test('a subpackage in an ignored folder, selectors and configPath work alike in kpt and truce', () => {
    const byKpt = new Sandbox({
      Kptfile: yaml(
        kptfile('shop', [
          { exec: 'truce-set-managed-by', configPath: 'owner.yaml', exclude: [{ name: 'b' }] },
          'generate-inventory',
        ]),
      ),
      'owner.yaml': yaml(object('fn.kpt.dev/v1alpha1 SetManagedBy owner', { spec: { manager: 'on' } })),
      '.krmignore': 'hidden/\nz.yaml\n',
      'hidden/values.yaml': 'a: 1\n',
      'hidden/sub/Kptfile': yaml(kptfile('sub', [{ exec: 'truce-set-managed-by', selectors: [{ kind: 'Secret' }] }])),
      'hidden/sub/z.yaml': files['app.yaml'],
    });
    const byTruce = byKpt.clone();
    byKpt.must(RENDER);
    byTruce.must('truce render');
    expect(objectsByFile(byTruce)).toEqual(objectsByFile(byKpt));
    expect(labels(byKpt.read('hidden/sub/z.yaml'))).toEqual([{ [MANAGED_BY]: 'on' }, { [MANAGED_BY]: 'kpt' }]);
  });
});

describeWith(['kpt'], 'kpt and truce read a Kptfile alike', () => {
  const label = (keys) => kptfile('shop', [{ exec: 'truce-set-managed-by', ...keys }]);
  const withKey = (key) => kptfile('shop', [], { [key]: {} });

  test.each([
    ...['upstream', 'upstreamLock', 'info', 'pipeline', 'inventory', 'status'].map((key) => [key, withKey(key), true]),
    ...['pipelines', 'Pipeline', 'spec'].map((key) => [key, withKey(key), false]),
    ['an empty configMap and configPath', label({ configMap: {}, configPath: 'owner.yaml' }), true],
    ['a full configMap and configPath', label({ configMap: { manager: 'a' }, configPath: 'owner.yaml' }), false],
    ['an empty exclusion', label({ exclude: [{}, { kind: '', labels: {} }] }), true],
    ['an empty exclusion and another', label({ exclude: [{}, { kind: 'Pod' }] }), true],
    ['an empty selector', label({ selectors: [{}, { name: 'other' }] }), true],
    ['an empty exclusion on an inventory step', label({ exec: 'truce-generate-inventory', exclude: [{}] }), false],
  ])('%s', (_, file, isAccepted) => {
    const byKpt = new Sandbox({
      Kptfile: yaml(file),
      'a.yaml': yaml(object('v1 Pod shop/a')),
      'owner.yaml': yaml(object('v1 ConfigMap owner', { data: { manager: 'flux' } })),
    });
    const byTruce = byKpt.clone();
    expect([byKpt.run(RENDER).status === 0, byTruce.run('truce render').status === 0]).toEqual([
      isAccepted,
      isAccepted,
    ]);
    expect(objectsByFile(byTruce)).toEqual(objectsByFile(byKpt));
  });
});

describeWith(['kpt'], 'labels that Google refuses', () => {
  test('the usual steps opt in and leave the label off, as under truce', () => {
    const byKpt = Sandbox.copyOf('testdata/renders/kcc-label');
    const byTruce = byKpt.clone();
    byKpt.must(`${RENDER} && ${RENDER}`);
    byTruce.must('truce render');
    expect(objectsByFile(byKpt)).toEqual(objectsByFile(byTruce));
    expect(byKpt.read('a.yaml')).toContain('reconciler: direct');
    expect(byKpt.read('a.yaml')).not.toContain(MANAGED_BY);
  });

  const group = 'core.cnrm.cloud.google.com';
  const CONTEXT = object(`${group}/v1beta1 ConfigConnectorContext shop/configconnectorcontext.${group}`);
  const dataset = (metadata) => object('bigquery.cnrm.cloud.google.com/v1beta1 BigQueryDataset shop/a', {}, metadata);

  test("tidy keeps the annotation that a subpackage's labelling step goes by, and only that", () => {
    const annotations = { 'alpha.cnrm.cloud.google.com/reconciler': 'direct' };
    const box = new Sandbox({
      Kptfile: yaml(
        kptfile('shop', [{ exec: 'truce-opt-in-reconciler', configMap: { via: 'context', tidy: 'true' } }]),
      ),
      'a.yaml': yaml(CONTEXT, dataset({ name: 'b', annotations })),
      'sub/Kptfile': yaml(kptfile('sub', ['set-managed-by'])),
      'sub/a.yaml': yaml(dataset({ annotations })),
    });
    box.must(`${RENDER} && ${RENDER}`);
    expect(documents(box.read('sub/a.yaml'))).toEqual([dataset({ annotations })]);
    expect(documents(box.read('a.yaml'))[1]).toEqual(dataset({ name: 'b' }));
  });

  test('no override is written that a labelling step with selectors would miss', () => {
    const box = new Sandbox({
      Kptfile: yaml(
        kptfile('shop', [
          { exec: 'truce-opt-in-reconciler', configMap: { via: 'context' } },
          { exec: 'truce-set-managed-by', selectors: [{ kind: 'BigQueryDataset' }] },
        ]),
      ),
      'a.yaml': yaml(CONTEXT, dataset()),
    });
    expect(box.must(RENDER).output).toContain('set-managed-by in Kptfile would not see the override');
    expect(box.read('a.yaml')).toContain(MANAGED_BY);
    expect(box.read('a.yaml')).not.toContain('controllerOverrides');
  });
});

describeWith(['kpt'], 'roles and deployments under kpt', () => {
  test.each([
    'patch-label',
    'generator-input',
    'hpa-overlay',
    'overlay-patch',
    'json-patch',
    'two-apps',
    'cs-hierarchy',
    'cs-cluster-selector',
  ])('%s comes out as it does from truce', (name) => {
    const byKpt = withPipeline(Sandbox.copyOf(`testdata/layouts/${name}`), FIVE);
    const byTruce = byKpt.clone();
    byKpt.must(RENDER);
    byTruce.must('truce render');
    expect(objectsByFile(byKpt)).toEqual(objectsByFile(byTruce));
  });
});

describeWith(['kpt'], 'awkward files under kpt, against a render through cat', () => {
  const render = (files, steps) => {
    const box = withPipeline(new Sandbox(files), steps);
    box.must(RENDER);
    return box;
  };
  const awkward = (name) => ({ [name]: readFileSync(`${ROOT}/testdata/awkward/${name}`) });

  test.each(readdirSync(`${ROOT}/testdata/awkward`))('%s', (name) => {
    const [ours, cat] = [
      render(awkward(name), FIVE),
      render(
        awkward(name),
        FIVE.map(() => ({ exec: 'cat' })),
      ),
    ];
    const expected = {
      'bracket-at-key-indent.yaml': ['-labels: {app: worker}', `+labels: {app: worker, ${MANAGED_BY}: kpt}`],
      'scalars.yaml': [LABEL],
      'service.json': ['+"labels": {', `+"${MANAGED_BY}": "kpt"`, '+},'],
      'shared-labels.yaml': [
        LABEL,
        '-matchLabels: *labels',
        '+matchLabels:',
        '+app: web',
        '-!!merge <<: *labels',
        '+app: web',
      ],
      'windows.yaml': [
        '-metadata: {name: one}',
        `+metadata: {name: one, labels: {${MANAGED_BY}: kpt}}`,
        '+labels:',
        LABEL,
      ],
    };
    expect(changedLines(cat, ours, 'Kptfile', 'resourcegroup.yaml')).toEqual(expected[name] ?? ['+labels:', LABEL]);
  });

  test('a comment that closes a file is not doubled', () => {
    const files = {
      'a.yaml': `${yaml(object('v1 Namespace a'))}# [END a]\n`,
      'b.yaml': `${yaml(object('v1 Pod a/b', { spec: { a: 'b' } }))}# [END b]\n`,
    };
    expect(
      changedLines(render(files, [{ exec: 'cat' }]), render(files, FIVE), 'Kptfile', 'resourcegroup.yaml'),
    ).toEqual(['+labels:', LABEL, '+labels:', LABEL]);
  });

  test('nor is one that follows a new annotation', () => {
    const files = { 'a.yaml': `${yaml(object('v1 Namespace a'))}# [END a]\n`, 'b.yaml': yaml(object('v1 Pod a/b')) };
    const box = render(files, [
      { exec: 'truce-generate-inventory', configMap: { stampOwner: 'true' } },
      'set-managed-by',
    ]);
    expect(box.read('a.yaml').match(/# \[END a\]/g)).toHaveLength(1);
  });

  test("kpt's annotations stay out of a pod template that shares the object's", () => {
    const box = render(awkward('shared-labels.yaml'), [
      { exec: 'truce-generate-inventory', configMap: { stampOwner: 'true' } },
    ]);
    const [{ metadata, spec }] = documents(box.read('shared-labels.yaml'));
    expect(Object.keys(metadata.annotations)).toEqual(['team', 'config.k8s.io/owning-inventory']);
    expect(spec.template.metadata.annotations).toEqual({ team: 'shop' });
  });
});

describeWith(['kpt'], 'a committed folder that truce init has set up', () => {
  test.each(['', '--steps strip-retained-fields'])('keeps its count under kpt, with "%s"', (words) => {
    const box = new Sandbox({ 'web.yaml': readFileSync(`${ROOT}/pipelines/storefront/web.yaml`, 'utf8') });
    box.must(`git init -q && git add . && git commit -qm base && truce init ${words}`);
    for (const command of ['kpt fn eval --exec truce-strip-retained-fields', RENDER, RENDER]) {
      expect(box.must(command).stderr).toContain('kept spec.replicas');
      expect(box.read('web.yaml')).toContain('replicas: 2');
    }
    box.must('truce render --check');
  });
});

/** Our build of a HelmRelease, with real Helm. */
import { beforeAll, expect, test } from '@jest/globals';
import { object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import {
  chartIn,
  configMap,
  helmRelease,
  namesOf,
  ourBuild,
  pathWithHelm,
  source,
  THIS_REPOSITORY,
  workOn,
} from './flux';
import { describeWith } from './tools';

const crd = (name) => yaml(object(`apiextensions.k8s.io/v1 CustomResourceDefinition ${name}`));
const hook = (name, events) => configMap(name, {}, { annotations: { 'helm.sh/hook': events } });

const CHART = {
  'charts/db/Chart.yaml': yaml({ apiVersion: 'v2', name: 'db', version: '1.0.0' }),
  'charts/db/values.yaml': yaml({ own: 'chart' }),
  'charts/db/templates/values.yaml': `apiVersion: example.com/v1
kind: Sample
metadata: {name: {{ .Release.Name }}, namespace: {{ .Release.Namespace }}}
values: {{ toJson .Values }}
`,
};

const LOCAL = chartIn('./charts/db');
const secret = (stringData) => object('v1 Secret shop/hidden', { stringData });
const FROM_SECRET = { kind: 'Secret', name: 'hidden' };

for (const helm of ['helm3', 'helm4']) {
  describeWith([helm, 'kustomize'], `a HelmRelease, with ${helm}`, () => {
    let path;
    beforeAll(() => {
      path = pathWithHelm(helm);
    });

    function repository(files = {}) {
      const box = new Sandbox({ ...CHART, ...files });
      box.env.PATH = path;
      return box;
    }

    async function valuesOf(spec, cluster, files) {
      const [{ values }] = await ourBuild(repository(files), helmRelease(spec), cluster);
      return values;
    }

    test('is named after its target namespace', async () => {
      const [{ metadata }] = await ourBuild(repository(), helmRelease({ ...LOCAL, targetNamespace: 'data' }));
      expect(metadata).toEqual({ name: 'data-db', namespace: 'data' });
    });

    test("lays its values over each other, and valuesFiles replace the chart's", async () => {
      const files = { 'one.yaml': yaml({ a: 1, b: 1 }), 'two.yaml': yaml({ b: 2, c: 2 }) };
      const stored = { 'values.yaml': yaml({ c: 3, d: 3 }), number: '5', quoted: "'6'" };
      const from = (more) => ({ kind: 'ConfigMap', name: 'values', ...more });
      const spec = {
        ...chartIn('charts/db', {
          valuesFiles: ['one.yaml', 'gone.yaml', './two.yaml'],
          ignoreMissingValuesFiles: true,
        }),
        valuesFrom: [
          from(),
          from({ valuesKey: 'number', targetPath: 'e' }),
          from({ valuesKey: 'quoted', targetPath: 'f.g[0]' }),
          from({ valuesKey: 'gone', optional: true }),
        ],
        values: { d: 4, e: 4 },
      };
      const values = await valuesOf(spec, [configMap('shop/values', stored)], files);
      expect(values).toEqual({ a: 1, b: 2, c: 3, d: 4, e: 5, f: { g: ['6'] } });
    });

    test('gives Helm no secret value', async () => {
      const cluster = [secret({ 'values.yaml': yaml({ auth: { enabled: true, pins: [1234] } }), token: 'hunter2' })];
      const valuesFrom = [FROM_SECRET, { ...FROM_SECRET, valuesKey: 'token', targetPath: 'token' }];
      expect(await valuesOf({ ...LOCAL, valuesFrom }, cluster)).toEqual({
        own: 'chart',
        auth: { enabled: true, pins: ['secret-pins-1'] },
        token: 'secret-token-1',
      });
    });

    test('is not called broken when the chart refuses a stand-in', async () => {
      const files = { 'charts/db/values.schema.json': JSON.stringify({ properties: { port: { type: 'integer' } } }) };
      const values = valuesOf({ ...LOCAL, valuesFrom: [FROM_SECRET] }, [secret({ 'values.yaml': 'port: 80' })], files);
      await expect(values).rejects.toMatchObject({ fault: 'out-of-reach' });
      await expect(valuesOf({ ...LOCAL, values: { port: 'x' } }, [], files)).rejects.toMatchObject({ fault: 'broken' });
    });

    test('applies the hooks of installs and upgrades only', async () => {
      const hooks = [
        hook('a', 'pre-install'),
        hook('b', 'test, post-upgrade'),
        hook('c', 'test'),
        hook('e', 'pre-delete'),
      ];
      const box = repository({ 'charts/db/templates/hooks.yaml': yaml(...hooks) });
      expect(namesOf(await ourBuild(box, helmRelease(LOCAL)))).toEqual(['a', 'b', 'db']);
    });

    test('keeps the CRDs of the crds folder, and updates them only if told to', async () => {
      const box = repository({ 'charts/db/crds/a.yaml': crd('a'), 'charts/db/templates/crds/b.yaml': crd('b') });
      async function verdicts(spec) {
        const { unit, build } = workOn(box, helmRelease({ ...LOCAL, ...spec }));
        const crds = (await build()).filter(({ name }) => name !== 'db');
        return crds.map((each) => [each.name, unit.keeps(each)?.isCertain, unit.handlingOf(each, each)?.way]);
      }
      const templated = ['b', undefined, undefined];
      expect(await verdicts({})).toEqual([['a', true, 'never-updates'], templated]);
      expect(await verdicts({ upgrade: { crds: 'CreateReplace' } })).toEqual([['a', true, undefined], templated]);
      expect(await verdicts({ install: { crds: 'Skip' } })).toEqual([templated]);
    });

    test('post-renders in order, adds common metadata, and keeps the template as the place', async () => {
      const patching = (patch) => ({ kustomize: { patches: [{ target: { kind: 'Sample' }, patch }] } });
      const postRenderers = [
        patching('- {op: add, path: /values/a, value: 1}'),
        patching('- {op: move, from: /values/a, path: /values/b}'),
      ];
      const box = repository();
      const [built] = await workOn(
        box,
        helmRelease({ ...LOCAL, postRenderers, commonMetadata: { labels: { a: 'b' } } }),
      ).build();
      expect([built.get(['values']), built.label('a'), built.file]).toEqual([
        { own: 'chart', b: 1 },
        'b',
        box.path('charts/db/templates/values.yaml'),
      ]);
    });

    test('follows a chartRef to a HelmChart', async () => {
      const cluster = [source('HelmChart', 'flux-system/db', { chart: 'charts/db', sourceRef: THIS_REPOSITORY })];
      const chartRef = { kind: 'HelmChart', name: 'db', namespace: 'flux-system' };
      expect(await valuesOf({ chartRef }, cluster)).toEqual({ own: 'chart' });
    });

    test('follows a chartRef to an artifact with merged values', async () => {
      const copy = [
        { from: '@r/charts/db/', to: '@artifact/' },
        { from: '@r/prod.yaml', to: '@artifact/db/values.yaml', strategy: 'Merge' },
      ];
      const spec = { sources: [{ alias: 'r', ...THIS_REPOSITORY }], artifacts: [{ name: 'db', copy }] };
      const cluster = [object('source.extensions.fluxcd.io/v1beta1 ArtifactGenerator shop/maker', { spec })];
      const values = await valuesOf({ chartRef: { kind: 'ExternalArtifact', name: 'db' } }, cluster, {
        'prod.yaml': 'a: 1',
      });
      expect(values).toEqual({ own: 'chart', a: 1 });
    });
  });
}

test.each([
  ['not in the repository', []],
  ['encrypted', [secret({ 'values.yaml': 'ENC[AES256_GCM,data:YQ==,type:str]' })]],
])('with values that are %s, it is out of reach and still depends on its chart', async (reason, cluster) => {
  const { fault, files } = await workOn(
    new Sandbox(CHART),
    helmRelease({ ...LOCAL, valuesFrom: [FROM_SECRET] }),
    cluster,
  ).trace();
  expect(fault).toMatchObject({ fault: 'out-of-reach', message: expect.stringContaining(reason) });
  expect(files).toEqual(Object.keys(CHART).sort());
});

test.each([
  [
    { chartRef: { kind: 'OCIRepository', name: 'db' } },
    'OCIRepository',
    (tag) => ({ url: 'oci://localhost/db', ref: { tag } }),
  ],
  [
    chartIn('db', { sourceRef: { kind: 'HelmRepository', name: 'db' } }),
    'HelmRepository',
    (path) => ({ url: `https://localhost/${path}` }),
  ],
])(
  'the remote chart of %j is not fetched, and a change to its source or values reaches it',
  async (spec, kind, ofSource) => {
    const holder = helmRelease({ ...spec, valuesFrom: [{ kind: 'ConfigMap', name: 'values' }] });
    const trace = (version, values) => {
      const cluster = [source(kind, 'shop/db', ofSource(version)), configMap('shop/values', { 'values.yaml': values })];
      return workOn(new Sandbox(), holder, cluster).trace();
    };
    const traces = [
      await trace('1.0.0', 'a: 1'),
      await trace('1.0.0', 'a: 1'),
      await trace('2.0.0', 'a: 1'),
      await trace('1.0.0', 'a: 2'),
    ];
    expect(traces[0].fault.message).toContain('--allow-network');
    expect(traces.map(({ signature }) => signature === traces[0].signature)).toEqual([true, true, false, false]);
  },
);

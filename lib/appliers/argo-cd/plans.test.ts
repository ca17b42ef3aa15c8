/** Plans of plain folders, which need no other program. */
import { symlinkSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { LOCAL, object, yaml } from '../../../test/objects';
import { plan } from '../../../test/plans';
import { Sandbox } from '../../../test/sandbox';
import { Resource } from '../../krm';
import { disk, Workshop } from '../../repo';
import { ARGO_CD_UNITS } from './units';

const repoURL = 'https://git.example/fleet.git';
const FINALIZERS = { finalizers: ['resources-finalizer.argocd.argoproj.io'] };

const configMap = (name, annotations) => yaml(object(`v1 ConfigMap ${name}`, {}, { annotations }));
const claim = (name) => yaml(object(`v1 PersistentVolumeClaim ${name}`));

const specOf = (namespace, sources) => ({
  ...sources,
  destination: { name: 'in-cluster', namespace },
  syncPolicy: { automated: { prune: true } },
});
const application = (name, sources, metadata) =>
  yaml(object(`argoproj.io/v1alpha1 Application argocd/${name}`, { spec: specOf(name, sources) }, metadata));
const from = (path, settings) => ({ source: { repoURL, path, ...settings } });
const applicationSet = (generator, name, more) =>
  yaml(
    object('argoproj.io/v1alpha1 ApplicationSet argocd/teams', {
      spec: {
        generators: [generator],
        template: { metadata: { name }, spec: specOf(name, from(`teams/${name}`)) },
        ...more,
      },
    }),
  );

function repository(files) {
  const box = new Sandbox(files);
  box.must(`git init -qb main && git remote add origin ${repoURL} && git add . && git commit -qm base`);
  return box;
}

const messageOf = ({ json }, code) => json.findings.find((each) => each.code === code)?.message;

test('a plain folder gives its selected manifests, local-config objects too', () => {
  const directory = { recurse: true, include: '*.{yaml,json}', exclude: 'old/*' };
  const box = repository({
    'argo/shop.yaml': application('shop', from('shop', { directory })),
    'shop/a.yaml': configMap('a'),
  });
  box.write({
    'shop/deep/er/local.yaml': configMap('local', LOCAL),
    'shop/b.yml': configMap('not-included'),
    'shop/old/deep/c.yaml': configMap('excluded'),
    'shop/skipped.yaml': configMap('skipped', { 'argocd.argoproj.io/hook': 'Skip' }),
    'shop/values.yaml': 'size: 1\n',
  });
  symlinkSync('.', box.path('shop/loop'));
  expect(plan(box).actions).toEqual(['create ConfigMap shop/local']);
});

test('an Application that leaves its parent takes its objects along only with the finalizer', () => {
  const box = repository({
    'top.yaml': application('argocd', from('apps')),
    'apps/flags.yaml': configMap('flags'),
    'apps/a.yaml': application('a', from('a'), FINALIZERS),
    'apps/b.yaml': application('b', from('b')),
    'a/data.yaml': claim('data'),
    'b/data.yaml': claim('data'),
  });
  box.must('rm apps/a.yaml apps/b.yaml');
  const planned = plan(box);
  expect(planned.actions.sort()).toEqual([
    'keep PersistentVolumeClaim b/data',
    'prune Application argocd/a',
    'prune Application argocd/b',
    'prune PersistentVolumeClaim a/data',
  ]);
  expect(messageOf(planned, 'destroys-data')).toContain('apply the Application without the finalizer');
});

test('a folder that leaves an ApplicationSet takes its objects along', () => {
  const git = { repoURL, revision: 'HEAD', directories: [{ path: 'teams/*' }] };
  const box = repository({
    'argo/teams.yaml': applicationSet({ git }, '{{path.basename}}'),
    'teams/red/data.yaml': claim('data'),
    'teams/blue/data.yaml': claim('data'),
  });
  // The folder stays on the disk, and git has none that is empty.
  box.remove('teams/blue/data.yaml');
  const planned = plan(box);
  expect(planned.actions.sort()).toEqual(['prune Application argocd/blue', 'prune PersistentVolumeClaim blue/data']);
  expect(messageOf(planned, 'destroys-data')).toContain('preserveResourcesOnDeletion: true');
});

test("an edit to a generator's file changes the Applications", () => {
  const box = repository({
    'argo/teams.yaml': applicationSet({ git: { repoURL, files: [{ path: 'list/*.json' }] } }, '{{.team}}', {
      goTemplate: true,
    }),
    'list/deep/all.json': '[{"team": "red"}]',
    'teams/red/a.yaml': configMap('a'),
    'teams/blue/a.yaml': configMap('a'),
  });
  box.write({ 'list/deep/all.json': '[{"team": "red"}, {"team": "blue"}]' });
  expect(plan(box).actions.sort()).toEqual(['create Application argocd/blue', 'create ConfigMap blue/a']);
});

test('a list is expanded without a repository', () => {
  const teams = (...names) => applicationSet({ list: { elements: names.map((team) => ({ team })) } }, '{{team}}');
  const planned = plan(
    new Sandbox({ 'old.yaml': teams('red', 'blue'), 'new.yaml': teams('red') }),
    '--before old.yaml new.yaml',
  );
  expect(planned.actions).toContain('prune Application argocd/blue');
  expect(planned.codes).toContain('destroys-data');
});

test('a generator that needs a cluster is named', () => {
  const box = repository({ 'argo/teams.yaml': applicationSet({ clusters: {} }, 'a') });
  box.write({ 'argo/teams.yaml': applicationSet({ clusters: {} }, 'b') });
  expect(messageOf(plan(box), 'not-planned')).toContain('it has a clusters generator');
});

const REMOTE_CHART = { repoURL: 'https://charts.example', chart: 'db', helm: { valueFiles: ['$own/shop/a.yaml'] } };
const ELSEWHERE = { repoURL: 'https://git.example/other.git', path: 'chart', helm: REMOTE_CHART.helm };

test.each([
  ['--allow-network', { sources: [REMOTE_CHART, { repoURL, ref: 'own' }] }],
  ['another repository', { sources: [ELSEWHERE, { repoURL, ref: 'own' }] }],
  ['another repository', { sources: [{ ...ELSEWHERE, helm: {} }, from('shop').source] }],
  ['a plugin', from('shop', { plugin: {} })],
  ['is Jsonnet', from('shop', { directory: { recurse: true } })],
])('a change reaches an Application that is out of reach: %s', (reason, sources) => {
  const box = repository({
    'argo/shop.yaml': application('shop', sources),
    'shop/a.yaml': 'size: 1\n',
    'shop/a/main.jsonnet': '{}\n',
  });
  box.write({ 'shop/a.yaml': 'size: 2\n' });
  expect(messageOf(plan(box), 'not-planned')).toContain(reason);
});

test.each([
  ['there is no folder shop', 'rm -r shop'],
  ['shop/a.yaml does not parse', 'echo "a: [" >> shop/a.yaml'],
  ['shop/a.yaml has a document without a kind', 'printf -- "---\\na: b\\n" >> shop/a.yaml'],
  ['its source has both helm and directory', 'echo "helm: {releaseName: a}" > shop/.argocd-source.yaml'],
])('a change breaks the build, and nothing is pruned: %s', (reason, change) => {
  const box = repository({
    'argo/shop.yaml': application('shop', from('shop', { directory: { recurse: true } })),
    'shop/a.yaml': configMap('a'),
  });
  box.must(change);
  const planned = plan(box);
  expect([planned.status, planned.actions]).toEqual([2, []]);
  expect(messageOf(planned, 'build-broken')).toContain(reason);
});

test.each([
  ['its own', 'shop'],
  ['an earlier', 'a'],
  ['a later', 'z'],
])('with no remote, a mistyped path is broken if %s Application has shown the URL to be this one', (_, name) => {
  const box = repository({ 'argo/shop.yaml': application('shop', from('shop')), 'shop/a.yaml': configMap('a') });
  box.must('git remote remove origin');
  const planned = plan(box.write({ [`argo/${name}.yaml`]: application(name, from('shpo')) }));
  expect(planned.status).toBe(2);
  expect(messageOf(planned, 'build-broken')).toContain('there is no folder shpo');
});

test.each([
  ['HEAD', 'release-1.2', ['not-planned']],
  ['main', 'master', ['not-planned']],
  ['HEAD', 'main', []],
  ['master', undefined, []],
  ['next', 'refs/heads/next', []],
])('from the branch %s to %s, the findings are %j', (old, now, codes) => {
  const on = (targetRevision) => ({ 'argo/shop.yaml': application('shop', from('shop', { targetRevision })) });
  const box = repository({ ...on(old), 'shop/a.yaml': configMap('a') });
  expect(plan(box.write(on(now)))).toMatchObject({ actions: ['update Application argocd/shop'], codes });
});

test('a malformed holder has a fault at worst', async () => {
  const box = repository({ 'shop/a.yaml': configMap('a'), 'overlay/kustomization.yaml': 'images: 1\n' });
  const workshop = new Workshop({ top: box.dir, trees: [disk], allowsNetwork: false });
  const junk = fc.constantFrom(null, true, 1, '', '..', '/', '[', '{{', '{{ .a | b }}', '$a/', [], [null], {}, [
    { a: 1 },
  ]);
  const damaged = (value) => {
    if (typeof value !== 'object') return fc.oneof({ arbitrary: fc.constant(value), weight: 12 }, junk);
    const intact = Array.isArray(value)
      ? fc.tuple(...value.map(damaged))
      : fc.record(Object.fromEntries(Object.entries(value).map(([key, each]) => [key, damaged(each)])));
    return fc.oneof({ arbitrary: intact, weight: 12 }, junk);
  };
  const kustomize = {
    images: ['a=b:1'],
    replicas: [{ name: 'a', count: 1 }],
    commonLabels: { a: 'b' },
    components: ['c'],
  };
  const helm = { valueFiles: ['a.yaml'], valuesObject: { a: 1 }, parameters: [{ name: 'a', value: 'b' }] };
  const sources = [
    from('shop', { directory: { include: '*' } }),
    from('overlay', { kustomize }),
    from('shop', { helm }),
  ];
  const git = { repoURL, files: [{ path: 'shop/*' }], directories: [{ path: '*' }], values: { a: 'b' } };
  const generators = [{ matrix: { generators: [{ git }, { list: { elements: [{ a: 'b' }], elementsYaml: '[]' } }] } }];
  const spec = damaged({
    ...specOf('shop', { sources: sources.map(({ source }) => source) }),
    goTemplate: true,
    generators,
    template: { metadata: { name: '{{ .a }}' }, spec: {} },
    templatePatch: 'spec: {}',
  });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...ARGO_CD_UNITS), spec, async ({ kind, unitOf }, each) => {
      const unit = unitOf(Resource.from(object(`argoproj.io/v1alpha1 ${kind} a`, { spec: each })));
      const { fault } = await workshop.trace(disk, unit.build, async () => undefined);
      expect([undefined, 'broken', 'out-of-reach']).toContain(fault?.fault);
    }),
    { numRuns: 500 },
  );
});

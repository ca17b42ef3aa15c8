import { describe, expect, test } from '@jest/globals';
import { kptfile, LOCAL, object, yaml } from '../../../test/objects';
import { Sandbox } from '../../../test/sandbox';
import { Resource } from '../../krm';
import { disk, Workshop } from '../../repo';
import { CONFIG_SYNC_UNITS } from './units';

const GIT = { repo: 'https://example.com/infra', dir: 'deploy' };
const UNSTRUCTURED = { sourceFormat: 'unstructured', git: GIT };

function unit(spec, { kind = 'RootSync', namespace = 'config-management-system', annotations } = {}) {
  const holder = Resource.from(
    object(`configsync.gke.io/v1beta1 ${kind} ${namespace}/sync`, { spec }, { annotations }),
  );
  return CONFIG_SYNC_UNITS.find((each) => each.kind === kind).unitOf(holder);
}

/** The objects' names, or else the fault with its reason. */
async function built(files, sync = unit(UNSTRUCTURED)) {
  const workshop = new Workshop({ top: new Sandbox(files).dir, trees: [disk], allowsNetwork: false });
  return workshop
    .build(disk, sync.build, async () => undefined)
    .then(
      (objects) => objects.map(String),
      ({ fault, message }) => `${fault}: ${message}`,
    );
}

const map = (name, annotations) => object(`v1 ConfigMap ${name}`, {}, { annotations });
const namespace = (name, labels) => object(`v1 Namespace ${name}`, {}, { labels });
const selector = (spec) => object('configmanagement.gke.io/v1 NamespaceSelector prod', { spec });
const SELECTED = { 'configmanagement.gke.io/namespace-selector': 'prod' };

describe('an unstructured folder', () => {
  test('gives its YAML and JSON at any depth, less local config, Kptfiles and what is for CI', async () => {
    const files = {
      'deploy/a.yml': yaml(map('a'), map('local', LOCAL)),
      'deploy/.hidden/deep/b.json': JSON.stringify(map('b')),
      'deploy/Kptfile': yaml(kptfile('deploy')),
      'deploy/.github/ci.yaml': 'on: push',
      'deploy/README.md': '',
      'beside.yaml': yaml(map('beside')),
    };
    expect(await built(files)).toEqual(['ConfigMap b', 'ConfigMap a']);
  });

  test.each([undefined, '/', '.'])('is the top with the dir %s', async (dir) => {
    const sync = unit({ ...UNSTRUCTURED, git: { ...GIT, dir } });
    expect(await built({ 'a.yaml': yaml(map('a')) }, sync)).toEqual(['ConfigMap a']);
  });

  test('is what a RepoSync always has, and its namespace is the default', async () => {
    const sync = unit({ git: GIT }, { kind: 'RepoSync', namespace: 'shop' });
    expect(await built({ 'deploy/a.yaml': yaml(map('a')) }, sync)).toEqual(['ConfigMap a']);
    expect([sync.defaultNamespace, unit(UNSTRUCTURED).defaultNamespace]).toEqual(['shop', 'default']);
  });

  test('copies an object into the namespaces that its selector picks', async () => {
    const matchExpressions = [{ key: 'env', operator: 'In', values: ['prod'] }];
    const objects = [namespace('x', { env: 'prod' }), namespace('y'), map('a', SELECTED)];
    const withMode = (mode) => ({
      'deploy/a.yaml': yaml(...objects, selector({ mode, selector: { matchExpressions } })),
    });
    expect(await built(withMode('static'))).toEqual(['Namespace x', 'Namespace y', 'ConfigMap x/a']);
    expect(await built(withMode('dynamic'))).toContain('ConfigMap (selected by prod)/a');
  });

  test.each([
    [{ 'deploy/values.yaml': 'a: b' }, /^broken: deploy\/values.yaml holds something without a kind/],
    [{ 'deploy/a/kustomization.yaml': 'resources: []' }, /^broken: Config Sync refuses deploy\/a\/kustomization.yaml/],
    [{ 'deploy/a.yaml': yaml(map('a', SELECTED)) }, /^broken: .* the NamespaceSelector prod, which is not there/],
    [{ deploy: '' }, /^broken: its folder deploy is not there/],
  ])('is broken by %j', async (files, reason) => {
    expect(await built(files)).toMatch(reason);
  });
});

describe('a hierarchy', () => {
  const REPO = { 'deploy/system/repo.yaml': yaml(object('configmanagement.gke.io/v1 Repo repo')) };

  test('hands objects down to the namespaces below, as far as their selectors let them', async () => {
    const files = {
      ...REPO,
      'deploy/cluster/class.yaml': yaml(object('storage.k8s.io/v1 StorageClass fast')),
      'deploy/namespaces/all.yaml': yaml(
        map('all'),
        map('some', SELECTED),
        selector({ selector: { matchLabels: { env: 'prod' } } }),
      ),
      'deploy/namespaces/team/x/x.yaml': yaml(namespace('x', { env: 'prod' }), map('own')),
      'deploy/namespaces/y/y.yaml': yaml(namespace('y')),
      'deploy/elsewhere.yaml': yaml(map('elsewhere')),
    };
    expect(await built(files, unit({ git: GIT }))).toEqual([
      ...['StorageClass fast', 'ConfigMap x/all', 'ConfigMap y/all', 'ConfigMap x/some'],
      ...['Namespace x', 'ConfigMap x/own', 'Namespace y'],
    ]);
  });

  test('is the default, and needs a Repo and a Namespace for each object', async () => {
    const files = { 'deploy/namespaces/x/a.yaml': yaml(map('a')) };
    expect(await built(files, unit({ git: GIT }))).toMatch(/^broken: it lacks sourceFormat: unstructured.*KNV1017/);
    expect(await built({ ...files, ...REPO }, unit({ git: GIT }))).toMatch(/^broken: deploy\/namespaces\/x .*KNV1044/);
  });
});

const CHART = { repo: 'https://example.com/charts', chart: 'shop' };

test.each([
  [{ git: { ...GIT, branch: 'main', revision: 'v1.2.0' } }, 'out-of-reach: it is pinned to v1.2.0'],
  [{ sourceType: 'oci' }, 'out-of-reach: its files are in an OCI image'],
  [{ sourceType: 'helm', helm: CHART }, expect.stringMatching(/^out-of-reach: .*--allow-network/)],
  [
    { sourceType: 'helm', helm: { ...CHART, valuesFileRefs: [{ name: 'v' }] } },
    expect.stringMatching(/ConfigMap v, which is not in git/),
  ],
  [{ sourceType: 'helm' }, 'broken: it lacks spec.helm.repo or spec.helm.chart'],
  [{ sourceType: 'svn' }, 'broken: its sourceType is svn, and not git, oci or helm'],
  [{}, 'broken: it lacks spec.git.repo'],
])('%j has no build', async (spec, outcome) => {
  expect(await built({ 'deploy/a.yaml': '' }, unit(spec))).toEqual(outcome);
});

describe('what stays', () => {
  const NOTHING = { before: [], after: [] };
  const all = (...objects) => objects.map((each) => Resource.from(each));

  test.each([
    [map('a', { 'cli-utils.sigs.k8s.io/on-remove': 'keep' }), true],
    [map('a', { 'client.lifecycle.config.k8s.io/deletion': 'detach' }), true],
    [map('a', { 'configmanagement.gke.io/managed': 'disabled' }), true],
    [namespace('kube-system'), true],
    [namespace('shop'), undefined],
    [map('default', { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' }), undefined],
  ])('%j: %s, in a prune and when the sync is deleted', (manifest, stays) => {
    const [sync, each] = [unit(UNSTRUCTURED), Resource.from(manifest)];
    expect([sync.keeps(each, NOTHING)?.isCertain, sync.outlives(each)?.isCertain]).toEqual([stays, stays]);
  });

  test('a Namespace that other objects are still in, unless namespaces have to be declared', () => {
    const builds = { before: all(namespace('x'), map('x/a')), after: all(map('x/a')) };
    const explicit = unit({ ...UNSTRUCTURED, override: { namespaceStrategy: 'explicit' } });
    expect(unit(UNSTRUCTURED).keeps(builds.before[0], builds)).toMatchObject({ isCertain: true });
    expect(explicit.keeps(builds.before[0], builds)).toBeUndefined();
  });

  test('for a while, everything of a commit that deletes the last two Namespaces', () => {
    const before = all(map('x/a'), namespace('x'), namespace('y'));
    const keeping = (builds) => unit(UNSTRUCTURED).keeps(before[0], builds);
    expect(keeping({ before, after: [] })).toEqual({ reason: expect.stringContaining('KNV2006'), isCertain: false });
    expect(keeping({ before, after: all(namespace('y')) })).toBeUndefined();
    expect(keeping({ before: before.slice(0, 2), after: [] })).toBeUndefined();
  });

  test.each([
    [undefined, true],
    ['foreground', true],
    ['Foreground', undefined],
  ])('all of a deleted sync whose propagation policy is %s: %s', (policy, stays) => {
    const annotations = { 'configsync.gke.io/deletion-propagation-policy': policy };
    expect(unit(UNSTRUCTURED, { annotations }).orphans?.isCertain).toBe(stays);
  });

  test('the live content of an object that ignores mutation before and after', () => {
    const [frozen, usual] = all(map('a', { 'client.lifecycle.config.k8s.io/mutation': 'ignore' }), map('a'));
    const { handlingOf } = unit(UNSTRUCTURED);
    expect(handlingOf(frozen, frozen)).toMatchObject({ way: 'never-updates' });
    expect([handlingOf(usual, frozen), handlingOf(frozen, usual)]).toEqual([undefined, undefined]);
  });
});

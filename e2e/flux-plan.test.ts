/** `truce plan` on a repository that Flux syncs, with real kustomize and Helm. */
import { expect, test } from '@jest/globals';
import { object, yaml } from '../test/objects';
import { claim, plan } from '../test/plans';
import { Sandbox } from '../test/sandbox';
import { chartIn, configMap, FLUX, helmRelease, kustomization, pathWithHelm, source } from './flux';
import { describeWith } from './tools';

const DATA = 'PersistentVolumeClaim shop/data';
const FLAGS = 'ConfigMap shop/flags';
const SHOP = 'Kustomization flux-system/shop';
const TEAM = 'Kustomization flux-system/team';

function volume(storageClassName, annotations) {
  const { spec, ...rest } = claim('data', annotations);
  return { ...rest, spec: { ...spec, storageClassName } };
}

/** The cluster's unit applies itself and `team`, which applies `shop`. */
function repository({ team = {}, shop = {}, files = {} } = {}) {
  const box = new Sandbox({
    'cluster/sync.yaml': yaml(
      source('GitRepository', 'flux-system/flux-system', { url: 'https://example.com/fleet', ref: { branch: 'main' } }),
      kustomization('flux-system', { path: './cluster' }),
    ),
    'cluster/team.yaml': yaml(kustomization('team', team)),
    'team/shop.yaml': yaml(kustomization('shop', shop)),
    'team/quota.yaml': yaml(configMap('shop/quota')),
    'shop/data.yaml': yaml(volume('slow')),
    'shop/flags.yaml': yaml(configMap('shop/flags', { a: 'b' })),
    ...files,
  });
  box.must('git init -qb main && git remote add origin git@example.com:fleet.git && git add . && git commit -qm base');
  return box;
}

function expectPlan(box, actions, codes = []) {
  const planned = plan(box);
  expect({ actions: planned.actions.sort(), codes: planned.codes.sort() }).toEqual({
    actions: actions.toSorted(),
    codes,
  });
  return planned;
}

function without(file, box) {
  box.remove(file);
  return box;
}

describeWith(['kustomize'], 'a plan for Flux Kustomizations', () => {
  test('prunes what leaves a folder, with the cure that Flux heeds', () => {
    const { json } = expectPlan(without('shop/data.yaml', repository()), [`prune ${DATA}`], ['destroys-data']);
    expect(json.findings[0].message).toContain(`${FLUX}/prune: disabled`);
  });

  test.each([
    ['its marker', { files: { 'shop/data.yaml': yaml(volume('slow', { [`${FLUX}/prune`]: 'disabled' })) } }],
    ['common metadata', { shop: { commonMetadata: { labels: { [`${FLUX}/prune`]: 'Disabled' } } } }],
    ['prune: false', { shop: { prune: false } }],
  ])('keeps it for %s', (_, settings) => {
    expectPlan(without('shop/data.yaml', repository(settings)), [`keep ${DATA}`]);
  });

  test("does not keep it for kpt's marker", () => {
    const files = { 'shop/data.yaml': yaml(volume('slow', { 'cli-utils.sigs.k8s.io/on-remove': 'keep' })) };
    expectPlan(without('shop/data.yaml', repository({ files })), [`prune ${DATA}`], ['destroys-data']);
  });

  test('prunes what is newly ignored', () => {
    expectPlan(repository().write({ '.sourceignore': 'flags.yaml\n' }), [`prune ${FLAGS}`]);
  });

  test('cascades through two generations', () => {
    const gone = [TEAM, SHOP, 'ConfigMap shop/quota', DATA, FLAGS].map((each) => `prune ${each}`);
    expectPlan(without('cluster/team.yaml', repository()), gone, ['destroys-data']);
  });

  test.each([{ deletionPolicy: 'Orphan' }, { prune: false }, { suspend: true }])('stops the cascade at %j', (shop) => {
    expectPlan(without('team/shop.yaml', repository({ shop })), [`prune ${SHOP}`, `keep ${DATA}`, `keep ${FLAGS}`]);
  });

  test('warns that a renamed unit may take its data along', () => {
    const { actions, codes } = plan(repository().edit('team/shop.yaml', 'name: shop', 'name: store'));
    expect(actions).toEqual(expect.arrayContaining([`prune ${SHOP}`, 'create Kustomization flux-system/store']));
    expect(codes).toContain('destroys-data');
  });

  test("follows a parent's patch into its child's objects", () => {
    const patch = '- {op: add, path: /spec/targetNamespace, value: store}';
    const team = kustomization('team', { patches: [{ target: { kind: 'Kustomization' }, patch }] });
    const moved = [DATA, FLAGS].flatMap((each) => [`prune ${each}`, `create ${each.replace('shop/', 'store/')}`]);
    const box = repository().write({ 'cluster/team.yaml': yaml(team) });
    expectPlan(box, [`update ${TEAM}`, `update ${SHOP}`, ...moved], ['destroys-data', 'likely-rename']);
  });

  test("follows a variable from another unit's ConfigMap", () => {
    const box = repository({
      shop: { postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'vars' }] } },
      files: {
        'cluster/vars.yaml': yaml(configMap('flux-system/vars', { A: 'old' })),
        'shop/flags.yaml': yaml(configMap('shop/flags', { a: '${A}' })),
      },
    });
    expectPlan(box.edit('cluster/vars.yaml', 'old', 'new'), ['update ConfigMap flux-system/vars', `update ${FLAGS}`]);
  });

  test.each([
    [{}, 'update', 'immutable-field'],
    [{ force: true }, 'recreate', 'destroys-data'],
  ])('with %j, another storage class means %s', (shop, action, code) => {
    expectPlan(repository({ shop }).edit('shop/data.yaml', 'slow', 'fast'), [`${action} ${DATA}`], [code]);
  });

  const VARS = object('v1 Secret flux-system/vars', { stringData: { A: 'old' } });
  const withVariables = ({ optional, team } = {}) =>
    repository({
      team,
      shop: { postBuild: { substituteFrom: [{ kind: 'Secret', name: 'vars', optional }] } },
      files: { 'team/vars.yaml': yaml(VARS), 'shop/flags.yaml': yaml(configMap('shop/flags', { a: '${A}' })) },
    });

  test('fails when the object with its variables is pruned', () => {
    const box = without('team/vars.yaml', withVariables());
    const { status, json } = expectPlan(box, ['prune Secret flux-system/vars'], ['build-broken']);
    expect([status, json.findings[0].message]).toEqual([2, expect.stringContaining('needs Secret flux-system/vars')]);
  });

  test('does not fail when that object is optional', () => {
    const box = without('team/vars.yaml', withVariables({ optional: true }));
    expectPlan(box, ['prune Secret flux-system/vars', `update ${FLAGS}`]);
  });

  test('is not planned when that object leaves git and stays on the cluster', () => {
    const box = without('team/vars.yaml', withVariables({ team: { prune: false } }));
    expectPlan(box, ['keep Secret flux-system/vars'], ['not-planned']);
  });

  test('is not planned when a controller is to make that object', () => {
    const maker = object('external-secrets.io/v1 ExternalSecret flux-system/vars');
    const actions = ['prune Secret flux-system/vars', 'create ExternalSecret flux-system/vars'];
    expectPlan(withVariables().write({ 'team/vars.yaml': yaml(maker) }), actions, ['not-planned']);
  });

  test('is not planned when its source goes to another branch', () => {
    const on = (branch) =>
      yaml(source('GitRepository', 'flux-system/shop', { url: 'https://example.com/fleet', ref: { branch } }));
    const shop = { sourceRef: { kind: 'GitRepository', name: 'shop' } };
    const box = repository({ shop, files: { 'team/source.yaml': on('main') } }).write({
      'team/source.yaml': on('next'),
    });
    const { json } = expectPlan(box, ['update GitRepository flux-system/shop'], ['not-planned']);
    expect(json.findings[0].message).toContain('its branch changes from main to next');
  });

  test('says that a unit is suspended', () => {
    const box = repository({ shop: { suspend: true } }).edit('shop/flags.yaml', 'a: b', 'a: c');
    expect(plan(box).actions).toEqual([`update ${FLAGS}`]);
    expect(box.must('truce plan').output).toContain('it is suspended');
  });

  test('says that a removed dependency blocks a unit', () => {
    const files = { 'cluster/base.yaml': yaml(kustomization('base')), 'base/a.yaml': yaml(configMap('shop/a')) };
    const box = without('cluster/base.yaml', repository({ files, shop: { dependsOn: [{ name: 'base' }] } }));
    expectPlan(box, ['prune Kustomization flux-system/base', 'prune ConfigMap shop/a'], ['dependency-removed']);
  });

  test('fails on a path that is not there, and prunes nothing', () => {
    const box = repository().edit('team/shop.yaml', './shop', './shpo');
    expect(expectPlan(box, [`update ${SHOP}`], ['build-broken']).status).not.toBe(0);
  });
});

describeWith(['kustomize', 'helm4'], 'a plan for a HelmRelease', () => {
  const RELEASE = 'HelmRelease shop/db';
  const STORE = 'PersistentVolumeClaim shop/db-store';
  const LOCAL = chartIn('./charts/db');
  const REMOTE = { chartRef: { kind: 'OCIRepository', name: 'db' } };
  const crd = (name) => yaml(object(`apiextensions.k8s.io/v1 CustomResourceDefinition ${name}`));

  function withRelease(spec, files = {}) {
    const box = repository({
      files: {
        'shop/db.yaml': yaml(helmRelease(spec)),
        'team/chart.yaml': yaml(
          source('OCIRepository', 'shop/db', { url: 'oci://localhost/db', ref: { tag: '1.0.0' } }),
        ),
        'charts/db/Chart.yaml': yaml({ apiVersion: 'v2', name: 'db', version: '1.0.0' }),
        'charts/db/values.yaml': 'persistent: true\n',
        'charts/db/templates/store.yaml': `{{ if .Values.persistent }}\n${yaml(claim('{{ .Release.Name }}-store'))}{{ end }}\n`,
        ...files,
      },
    });
    box.env.PATH = pathWithHelm('helm4');
    return box;
  }

  const respecified = (box, spec) => box.write({ 'shop/db.yaml': yaml(helmRelease(spec)) });

  test('prunes what its values turn off', () => {
    const box = respecified(withRelease(LOCAL), { ...LOCAL, values: { persistent: false } });
    const { json } = expectPlan(box, [`update ${RELEASE}`, `prune ${STORE}`], ['destroys-data']);
    expect(json.findings[0].message).toContain('helm.sh/resource-policy: keep');
  });

  test.each([
    [{}, '1.0.0', ['change-waits', 'destroys-data']],
    [{}, '1.0.1', ['destroys-data']],
    [{ reconcileStrategy: 'Revision' }, '1.0.0', ['destroys-data']],
  ])('follows a change to its chart alone, which with %j and the version %s gives %j', (settings, version, codes) => {
    const box = withRelease(chartIn('./charts/db', settings)).edit('charts/db/values.yaml', 'true', 'false');
    box.write({ 'charts/db/Chart.yaml': yaml({ apiVersion: 'v2', name: 'db', version }) });
    expectPlan(box, [`prune ${STORE}`], codes);
  });

  test('does not uninstall it when its chart moves to another folder', () => {
    const box = respecified(withRelease(LOCAL), chartIn('./charts/pg'));
    box.must('mv charts/db charts/pg');
    expectPlan(box, [`update ${RELEASE}`]);
  });

  test('uninstalls it for another name in Chart.yaml', () => {
    const box = withRelease(LOCAL).edit('charts/db/Chart.yaml', 'name: db', 'name: pg');
    expectPlan(box, [`recreate ${STORE}`], ['destroys-data']);
  });

  test('uninstalls it for another chart of a chart repository', () => {
    const named = (name) => chartIn(name, { sourceRef: { kind: 'HelmRepository', name: 'charts' } });
    const box = respecified(withRelease(named('db')), named('pg'));
    expectPlan(box, [`update ${RELEASE}`], ['destroys-data', 'not-planned']);
  });

  test('fails when the object with its values is pruned', () => {
    const files = { 'team/values.yaml': yaml(configMap('shop/values', { 'values.yaml': 'persistent: true' })) };
    const box = withRelease({ ...LOCAL, valuesFrom: [{ kind: 'ConfigMap', name: 'values' }] }, files);
    expectPlan(without('team/values.yaml', box), ['prune ConfigMap shop/values'], ['build-broken']);
  });

  test('follows a change to a values file outside its chart', () => {
    const box = withRelease(chartIn('./charts/db', { valuesFiles: ['prod.yaml'] }), {
      'prod.yaml': 'persistent: true\n',
    });
    expectPlan(box.edit('prod.yaml', 'true', 'false'), [`prune ${STORE}`], ['change-waits', 'destroys-data']);
  });

  test('follows a change to generated values', () => {
    const generator = {
      name: 'values',
      namespace: 'shop',
      files: ['values.yaml'],
      options: { disableNameSuffixHash: true },
    };
    const files = {
      'team/db/kustomization.yaml': yaml({ configMapGenerator: [generator] }),
      'team/db/values.yaml': 'persistent: true\n',
    };
    const box = withRelease({ ...LOCAL, valuesFrom: [{ kind: 'ConfigMap', name: 'values' }] }, files);
    box.edit('team/db/values.yaml', 'true', 'false');
    expectPlan(box, ['update ConfigMap shop/values', `prune ${STORE}`], ['destroys-data']);
  });

  test('uninstalls it for another release name', () => {
    const box = respecified(withRelease(LOCAL), { ...LOCAL, releaseName: 'main' });
    const actions = [`update ${RELEASE}`, `prune ${STORE}`, 'create PersistentVolumeClaim shop/main-store'];
    expectPlan(box, actions, ['destroys-data']);
  });

  test('also when it resumes with that change', () => {
    const box = respecified(withRelease({ ...LOCAL, suspend: true }), { ...LOCAL, releaseName: 'main' });
    expect(plan(box)).toMatchObject({ actions: expect.arrayContaining([`prune ${STORE}`]), codes: ['destroys-data'] });
  });

  test('uninstalls it for another storage namespace, though its objects stay the same', () => {
    const box = respecified(withRelease(LOCAL), { ...LOCAL, storageNamespace: 'helm' });
    expectPlan(box, [`update ${RELEASE}`, `recreate ${STORE}`], ['destroys-data']);
  });

  test('leaves the CRDs of its crds folder when it goes', () => {
    const box = without('shop/db.yaml', withRelease(LOCAL, { 'charts/db/crds/a.yaml': crd('a') }));
    expectPlan(box, [`prune ${RELEASE}`, `prune ${STORE}`, 'keep CustomResourceDefinition a'], ['destroys-data']);
  });

  test('says that a new tag of a remote chart is not planned', () => {
    const box = withRelease(REMOTE).edit('team/chart.yaml', '1.0.0', '2.0.0');
    const { json } = expectPlan(box, ['update OCIRepository shop/db'], ['not-planned']);
    expect(json.findings[0].message).toContain('--allow-network');
  });

  test('warns that all objects of a remote chart go', () => {
    expectPlan(without('shop/db.yaml', withRelease(REMOTE)), [`prune ${RELEASE}`], ['destroys-data', 'not-planned']);
  });
});

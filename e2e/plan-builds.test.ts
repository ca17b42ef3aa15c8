/** Plans that need the real kustomize: overlays that no syncer claims, and how little is built. */
import { expect, test } from '@jest/globals';
import { edited } from '../test/immutable-cases';
import { kptfile, object, yaml } from '../test/objects';
import { claim, FLAGS, fluxKustomization, plan, repository, WEB, withOnly } from '../test/plans';
import { Sandbox } from '../test/sandbox';
import { describeWith } from './tools';

const OTHER_SELECTOR = edited(WEB, { 'spec.selector.matchLabels.app': 'b' });

const overlays = (more = {}) =>
  repository({
    'base/kustomization.yaml': 'resources:\n- web.yaml\n- data.yaml\n',
    'base/web.yaml': yaml(WEB),
    'base/data.yaml': yaml(claim('data')),
    'base/unused.yaml': yaml(claim('unused')),
    'prod/kustomization.yaml': 'namespace: prod\nresources: [../base]\n',
    'test/kustomization.yaml': 'namespace: test\nresources: [../base]\n',
    ...more,
  });

/** Has kustomize note each of its runs. The result counts them. */
function countRuns(box) {
  const real = box.must('command -v kustomize').stdout.trim();
  const spy = new Sandbox({ runs: '' });
  spy.write({ kustomize: `#!/bin/sh\necho >> ${spy.path('runs')}\nexec ${real} "$@"\n` }).must('chmod +x kustomize');
  box.env.PATH = `${spy.dir}:${box.env.PATH}`;
  return () => spy.read('runs').length;
}

describeWith(['kustomize', 'kubectl'], 'a plan for kustomizations', () => {
  test.each([
    ['no Kptfile', {}],
    ['a Kptfile at the top', { Kptfile: yaml(kptfile('all')) }],
    ['a Kptfile in each folder', { 'base/Kptfile': yaml(kptfile('base')), 'prod/Kptfile': yaml(kptfile('prod')) }],
  ])('with %s, shows what a base does to each overlay', (_, kptfiles) => {
    const box = overlays(kptfiles)
      .write({ 'base/web.yaml': yaml(OTHER_SELECTOR) })
      .edit('base/kustomization.yaml', '- data.yaml\n', '');
    const ofProd = ['prune PersistentVolumeClaim prod/data', 'update Deployment prod/web'];
    expect(plan(box).actions).toEqual([...ofProd, ...ofProd.map((each) => each.replace('prod', 'test'))]);
    const { json, ...result } = plan(box, 'prod');
    expect(result).toEqual({ status: 1, actions: ofProd, codes: ['immutable-field', 'destroys-data'] });
    expect(json.actions[0]).toMatchObject({ unit: 'Kustomization prod', applier: null, file: 'base/data.yaml' });
  });

  test('takes kubectl where there is no kustomize, judges the commit in a hook, and writes nothing', () => {
    const box = overlays().write({ 'base/web.yaml': yaml(OTHER_SELECTOR) });
    box.must('git add . && rm base/data.yaml');
    const files = box.files();
    withOnly(box, ['kubectl']).env.PRE_COMMIT = '1';
    box.env.GIT_INDEX_FILE = box.path('.git/index');
    expect(plan(box, 'prod')).toMatchObject({ status: 1, actions: ['update Deployment prod/web'] });
    expect(box.files()).toEqual(files);
  });

  test.each([{}, { 'base/Kptfile': yaml(kptfile('base')) }])('follows what is listed', (kptfiles) => {
    const box = overlays(kptfiles).write({ 'base/new.yaml': yaml(claim('new')) });
    box.remove('base/unused.yaml');
    expect(plan(box)).toMatchObject({ status: 0, actions: [], codes: [] });
    box.remove('base/web.yaml');
    expect(plan(box, 'prod')).toMatchObject({ status: 2, actions: [], codes: ['build-broken'] });
  });

  test('does not take a base for new when its last overlay goes, nor a moved overlay for deleted', () => {
    const box = overlays();
    box.must('mv prod live && echo "# moved" >> live/kustomization.yaml');
    expect(plan(box)).toMatchObject({ actions: [], codes: [] });
    box.must('rm -r live test');
    expect(plan(box).json.actions.map(({ action }) => action)).toEqual(['prune', 'prune', 'prune', 'prune']);
  });

  test.each([
    ['a link', 'ln -s ../base/web.yaml app/web.yaml', 'resources: [web.yaml]'],
    [
      'a subfolder',
      'mkdir app/in && echo "resources: [../../base/web.yaml]" > app/in/kustomization.yaml',
      'resources: [in]',
    ],
  ])('follows a kustomization out of its folder through %s', (_, setUp, kustomization) => {
    const box = overlays({ 'app/kustomization.yaml': kustomization });
    box.must(`${setUp} && git add . && git commit -qm app`);
    expect(plan(box, 'app')).toMatchObject({ status: 0, actions: [] });
    expect(plan(box.edit('base/web.yaml', 'replicas: 2', 'replicas: 3'), 'app').actions).toEqual([
      'update Deployment shop/web',
    ]);
  });

  test('still compares an overlay that a new one includes', () => {
    const box = overlays().write({ 'eu/kustomization.yaml': 'namespace: eu\nresources: [../prod]\n' });
    box.write({ 'prod/kustomization.yaml': 'namespace: prod\nresources: [../base/web.yaml]\n' });
    expect(plan(box).actions).toEqual(['create Deployment eu/web', 'prune PersistentVolumeClaim prod/data']);
  });

  test('shows no secret that a variable has put into another field', () => {
    const holder = (DB_PASSWORD) =>
      yaml(fluxKustomization('app', './app', { postBuild: { substitute: { DB_PASSWORD } } }));
    const box = repository({
      'cluster/app.yaml': holder('hunter-one'),
      'app/a.yaml': yaml(edited(FLAGS, { 'data.a': '-p ${DB_PASSWORD}' })),
    });
    const { stdout } = box.write({ 'cluster/app.yaml': holder('hunter-two') }).must('truce plan --values');
    expect(stdout).toContain('      data.a\n');
    expect(stdout).not.toContain('hunter');
  });

  test('shows a generated ConfigMap with a new hash as one update', () => {
    const box = repository({
      'app/kustomization.yaml': 'configMapGenerator: [{name: flags, envs: [flags.env]}]\n',
      'app/flags.env': 'A=b\n',
    });
    const { json } = plan(box.write({ 'app/flags.env': 'A=c\n' }));
    expect(json.actions).toMatchObject([{ action: 'update', replaces: expect.stringMatching(/^flags-\w{10}$/) }]);
  });

  test('builds the folders of --before', () => {
    expect(plan(overlays(), '--before prod test').actions).toEqual([
      'prune PersistentVolumeClaim prod/data',
      'prune Deployment prod/web',
      'create PersistentVolumeClaim test/data',
      'create Deployment test/web',
    ]);
  });

  test('also below a folder that git ignores', () => {
    const box = overlays({ '.gitignore': 'out\n' });
    box.must('mkdir out && cp -r base prod test out');
    expect(plan(box, '--before out/prod out/test')).toMatchObject({
      status: 0,
      actions: plan(box, '--before prod test').actions,
    });
  });

  test('names a unit with a remote base, and fetches nothing', () => {
    const box = overlays({ 'prod/kustomization.yaml': 'resources: [../base, https://example.invalid/a.yaml]\n' });
    const { json, status } = plan(box.edit('base/web.yaml', 'replicas: 2', 'replicas: 3'), 'prod');
    expect([status, json.summary]).toEqual([0, 'Incomplete plan; 1 warning.']);
    expect(json.findings[0].message).toMatch(/Kustomization prod: .*--allow-network/);
  });
});

describeWith(['kustomize'], 'a plan among many Flux units', () => {
  const NAMES = ['a', 'b', 'c', 'd', 'e'];
  const release = (name) =>
    object(`helm.toolkit.fluxcd.io/v2 HelmRelease ${name}/${name}`, {
      spec: { chart: { spec: { chart: name, sourceRef: { kind: 'HelmRepository', name: 'charts' } } } },
    });
  const appFiles = (name) => ({
    [`apps/${name}/kustomization.yaml`]: 'resources: [ks.yaml]\n',
    [`apps/${name}/ks.yaml`]: yaml(fluxKustomization(name, `./apps/${name}/app`, { targetNamespace: name })),
    [`apps/${name}/app/kustomization.yaml`]: 'resources: [flags.yaml, release.yaml]\n',
    [`apps/${name}/app/flags.yaml`]: yaml(FLAGS),
    [`apps/${name}/app/release.yaml`]: yaml(release(name)),
  });
  const NEW_NAMESPACE = yaml([{ op: 'replace', path: '/spec/targetNamespace', value: 'new' }]);
  const fleet = (listed = NAMES, settings = {}) =>
    repository({
      'cluster/flux-system/kustomization.yaml': 'resources: [sync.yaml]\n',
      'cluster/flux-system/sync.yaml': yaml(fluxKustomization('flux-system', './cluster')),
      'cluster/apps.yaml': yaml(fluxKustomization('apps', './apps')),
      'apps/kustomization.yaml': yaml({ resources: listed, ...settings }),
      ...Object.assign({}, ...NAMES.map(appFiles)),
    });

  test.each([
    ['only lists them', {}, 2],
    [
      'also patches them, and so is built once',
      { patches: [{ target: { kind: 'Kustomization' }, patch: NEW_NAMESPACE }] },
      3,
    ],
  ])('builds the one that is reached on both sides, where their parent %s', (_, settings, count) => {
    const box = fleet(NAMES, settings).edit('apps/c/app/flags.yaml', 'a: b', 'a: c');
    const runs = countRuns(box);
    expect(plan(box)).toMatchObject({
      actions: [`update ConfigMap ${settings.patches ? 'new' : 'c'}/flags`],
      codes: [],
    });
    expect(runs()).toBe(count);
  });

  test('names a parent that only lists things, and that kustomize refuses', () => {
    const box = fleet([...NAMES, 'twin.yaml']).write({
      'apps/twin.yaml': yaml(fluxKustomization('a', './apps/a/app')),
    });
    box.must('git add . && git commit -qm twin');
    expect(plan(box.edit('apps/c/app/flags.yaml', 'a: b', 'a: c')).codes).toEqual(['not-planned']);
  });

  test('deletes a unit that is taken off a list, and creates one that is put on it, though their folders stay', () => {
    const { actions } = plan(fleet(['a', 'b']).write({ 'apps/kustomization.yaml': 'resources: [a, c]\n' }));
    expect(actions.toSorted()).toEqual([
      'create ConfigMap c/flags',
      'create HelmRelease c/c',
      'create Kustomization flux-system/c',
      'prune ConfigMap b/flags',
      'prune HelmRelease b/b',
      'prune Kustomization flux-system/b',
    ]);
  });

  test('says so when a parent cannot be built, and takes its children from its files', () => {
    const box = fleet([...NAMES, 'https://example.invalid/a.yaml']).edit('apps/c/app/flags.yaml', 'a: b', 'a: c');
    expect(plan(box).json).toMatchObject({
      actions: [{ action: 'update', unit: 'Flux Kustomization flux-system/c' }],
      findings: [{ code: 'not-planned', object: 'Kustomization flux-system/apps' }],
    });
  });
});

import { describe, expect, test } from '@jest/globals';
import { kptfile, LOCAL, object, yaml } from '../../test/objects';
import { packageFiles } from '../../test/plans';
import { Sandbox } from '../../test/sandbox';

const pods = (...names) => names.map((name) => object(`v1 Pod shop/${name}`));

test('a copied package is one conflict, which counts the objects', () => {
  const box = new Sandbox(packageFiles('a', pods('x', 'y', 'z')));
  const { status, stdout, stderr } = box.run('truce render >/dev/null && cp -r a b && truce audit');
  expect({ status, stdout }).toEqual({ status: 1, stdout: '2 packages: 1 conflict.\n' });
  expect(stderr).toMatch(
    /^b\/resourcegroup.yaml:1: error: this package .* share the inventory shop\/a and 3 other objects\. .*\n$/,
  );
});

test('each pair of packages is reported by itself', () => {
  const box = new Sandbox({
    ...packageFiles('a', pods('x')),
    ...packageFiles('b', pods('x', 'y')),
    ...packageFiles('c', pods('x', 'y')),
  });
  const { findings, summary } = JSON.parse(box.run('truce audit --format json').stdout);
  const said = (text) => expect.stringContaining(`this package and the one at ${text}. `);
  expect(findings).toMatchObject([
    {
      message: said('a/objects.yaml:1 share Pod shop/x'),
      places: [{ file: 'b/objects.yaml' }, { file: 'c/objects.yaml' }],
    },
    { message: said('b/objects.yaml:1 share Pod shop/x and 1 other object'), file: 'c/objects.yaml' },
  ]);
  expect(summary).toBe('3 packages: 3 conflicts.');
});

test('finding no package is said, and is no failure', () => {
  expect(new Sandbox({ 'a.txt': '' }).must('truce audit').stdout).toContain('so nothing was checked.');
});

const COMMIT = 'git add -A && git commit -qm change';

describe('with --staged', () => {
  /** The first two packages have shared an object since the last commit. */
  function catalogue(files = {}) {
    const box = new Sandbox({
      ...packageFiles('a', pods('x', 'y')),
      ...packageFiles('b', pods('x')),
      'README.md': '',
      ...files,
    });
    box.must(`git init -q && ${COMMIT}`);
    return box;
  }
  const staged = (box, line, env = '') => box.run(`${line} && git add -A && ${env} truce audit --staged`);
  const PASSES = { status: 0, stderr: '' };

  test.each([
    ['an edit to a README', 'echo more >> README.md'],
    ['an edit to the shared object', 'echo "spec: {}" >> b/objects.yaml'],
    ['a moved file', 'mv b/objects.yaml b/pods.yaml'],
    ['a moved package', 'mkdir old && mv b old/'],
  ])('an old conflict does not stop %s, and a plain audit still reports it', (_, line) => {
    const box = catalogue();
    expect(staged(box, line)).toMatchObject({ ...PASSES, stdout: '2 packages: 0 new conflicts.\n' });
    expect(box.run('truce audit').status).toBe(1);
  });

  test('another object of the same two packages is reported, and only that', () => {
    const { status, stderr } = staged(catalogue().write(packageFiles('b', pods('x', 'y'))), 'true');
    expect(status).toBe(1);
    expect(stderr).toMatch(/^b\/objects.yaml:\d+: error: .* share Pod shop\/y\. .*\n$/);
  });

  test('a third holder is reported, and so is all in a first commit', () => {
    expect(staged(catalogue(), 'cp -r b c').stdout).toBe('3 packages: 2 new conflicts.\n');
    expect(staged(catalogue(), 'rm -rf .git && git init -q').stdout).toBe('2 packages: 1 new conflict.\n');
  });

  test('a package that cannot be read stops only a commit that touches it', () => {
    const box = catalogue({ 'c/Kptfile': 'broken: [' });
    const stdout = '3 packages: 0 new conflicts; 1 could not be read.\n';
    expect(staged(box, 'echo more >> README.md')).toMatchObject({ ...PASSES, stdout });
    expect(staged(box, 'touch c/a.yaml').status).toBe(2);
  });

  test('a submodule that moves on is reported in full', () => {
    const library = new Sandbox(packageFiles('lib', pods('z')));
    library.must(`git init -q && ${COMMIT}`);
    const box = catalogue();
    box.must(`git -c protocol.file.allow=always submodule -q add ${library.dir} sub && ${COMMIT}`);
    box.write({ 'sub/lib/y.yaml': yaml(...pods('y')) });
    expect(staged(box, `(cd sub && ${COMMIT})`).stdout).toBe('3 packages: 1 new conflict.\n');
  });
});

describe('a template', () => {
  const inventoried = (folder, cluster) => ({
    [`${folder}/Kptfile`]: yaml({
      ...kptfile('shop', ['generate-inventory']),
      metadata: { name: 'shop', annotations: { ...LOCAL, 'krm-truce/cluster': cluster } },
    }),
    [`${folder}/a.yaml`]: yaml(...pods('x')),
  });

  test('conflicts with no package, and may have the inventory of another', () => {
    const box = new Sandbox({ ...inventoried('a', 'none'), ...inventoried('b', 'none'), ...inventoried('c', '') });
    box.must(`git init -q && truce render && truce audit && ${COMMIT}`);
    box.edit('b/Kptfile', 'none', 'east');
    expect(box.run('git add . && truce audit --staged').stdout).toBe('3 packages: 1 new conflict.\n');
  });

  test('is still the same package to a plan when its folder is renamed', () => {
    const box = new Sandbox(inventoried('a', 'none'));
    box.must(`git init -q && truce render && ${COMMIT} && git mv a b`);
    expect(box.must('truce plan --fail-on warning').stdout).toContain('no changes');
  });
});

describe('what kustomize or a syncer makes of a package', () => {
  const WEB = object('apps/v1 Deployment web');
  const plain = (folder) => packageFiles(folder, [WEB], []);
  const kustomized = (folder, settings) => ({
    ...plain(folder),
    [`${folder}/kustomization.yaml`]: yaml({ resources: ['objects.yaml'], ...settings }),
  });
  const overlay = (folder, namespace) => ({
    [`${folder}/Kptfile`]: yaml(kptfile(folder)),
    [`${folder}/kustomization.yaml`]: yaml({ namespace, resources: ['../base'], patches: [{ path: 'patch.yaml' }] }),
    [`${folder}/patch.yaml`]: yaml({ ...WEB, spec: { replicas: 2 } }),
  });
  const SYNCERS = {
    Flux: (path, targetNamespace) =>
      object(`kustomize.toolkit.fluxcd.io/v1 Kustomization flux-system/${path}`, { spec: { path, targetNamespace } }),
    'Argo CD': (path, namespace) =>
      object(`argoproj.io/v1alpha1 Application argocd/${path}`, {
        spec: { source: { path }, destination: { namespace } },
      }),
    'Config Sync': (dir, namespace) =>
      object(`configsync.gke.io/v1beta1 RepoSync ${namespace}/${dir}`, { spec: { git: { dir } } }),
  };

  /** As in "b/objects.yaml and a/objects.yaml: Deployment x/web". */
  function conflicts(files) {
    const { stdout, stderr } = new Sandbox(files).run('git init -q && truce audit');
    expect(stdout).toMatch(/^\d packages: \d conflicts?\.\n$/);
    const findings = [...stderr.matchAll(/^(\S+):\d+: error: .* at (\S+):\d+ share (.*?)\. /gm)];
    return findings.map(([, file, other, shared]) => `${file} and ${other}: ${shared}`);
  }
  const inBoth = (namespace) => [`b/objects.yaml and a/objects.yaml: Deployment ${namespace}/web`];

  test('a namespace or a prefix keeps two objects of one name apart', () => {
    expect(conflicts({ ...kustomized('a', { namespace: 'x' }), ...kustomized('b', { namespace: 'y' }) })).toEqual([]);
    expect(conflicts({ ...kustomized('a', { namePrefix: 'a-' }), ...plain('b') })).toEqual([]);
  });

  test('a namespace brings two objects together that their files keep apart', () => {
    const elsewhere = { 'b/objects.yaml': yaml(object('apps/v1 Deployment y/web')) };
    const files = { ...kustomized('a', { namespace: 'x' }), ...kustomized('b', { namespace: 'x' }), ...elsewhere };
    expect(conflicts(files)).toEqual(inBoth('x'));
  });

  test('overlays conflict by what they build, and not by their patches or with their base', () => {
    const files = { ...kustomized('base', {}), ...overlay('a', 'x') };
    expect(conflicts({ ...files, ...overlay('b', 'y') })).toEqual([]);
    expect(conflicts({ ...files, ...overlay('b', 'x') })).toEqual([
      'b/kustomization.yaml and a/kustomization.yaml: Deployment x/web',
    ]);
  });

  test.each(Object.keys(SYNCERS))('the namespace that %s gives counts', (name) => {
    const syncing = (ofB) => ({ 'sync.yaml': yaml(SYNCERS[name]('a', 'x'), SYNCERS[name]('b', ofB)) });
    expect(conflicts({ ...plain('a'), ...plain('b'), ...syncing('y') })).toEqual([]);
    expect(conflicts({ ...plain('a'), ...plain('b'), ...syncing('x') })).toEqual(inBoth('x'));
  });

  test('a namespace that is still to be filled in is no conflict', () => {
    const settings = { namespace: '${TEAM}' };
    expect(conflicts({ ...kustomized('a', settings), ...kustomized('b', settings) })).toEqual([]);
  });

  test('a package with an inventory counts as its files are, unless a syncer applies it', () => {
    const inventory = (name) => ({
      [`${name}/resourcegroup.yaml`]: yaml(
        object(`kpt.dev/v1alpha1 ResourceGroup default/${name}`, {}, { annotations: LOCAL }),
      ),
    });
    const files = {
      ...{ ...kustomized('a', { namespace: 'x' }), ...inventory('a') },
      ...{ ...kustomized('b', { namespace: 'y' }), ...inventory('b') },
    };
    expect(conflicts(files)).toEqual(inBoth('default'));
    expect(conflicts({ ...files, 'sync.yaml': yaml(SYNCERS.Flux('a'), SYNCERS.Flux('b')) })).toEqual([]);
  });
});

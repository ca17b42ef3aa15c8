/** `truce plan` on packages in git. What kpt and the API server really do is in e2e/plan.test.ts. */
import { describe, expect, test } from '@jest/globals';
import { edited } from '../test/immutable-cases';
import { kptfile, LOCAL, object, yaml } from '../test/objects';
import { committed, plan, packageFiles, WEB } from '../test/plans';
import { Sandbox } from '../test/sandbox';

const KEEP = { 'cli-utils.sigs.k8s.io/on-remove': 'keep' };
const ABANDON = { 'cnrm.cloud.google.com/deletion-policy': 'abandon' };
const flags = object('v1 ConfigMap shop/flags', { data: { a: 'b' } });
const claim = (name, annotations) =>
  object(`v1 PersistentVolumeClaim shop/${name}`, { spec: { accessModes: ['ReadWriteOnce'] } }, { annotations });
const bucket = (annotations) =>
  object('storage.cnrm.cloud.google.com/v1beta1 StorageBucket shop/exports', {}, { annotations });

/** The plan after the package `shop` has gone from the old objects to the new ones, and was rendered. */
function change(old, now, steps) {
  const box = committed(packageFiles('shop', old, steps));
  box.write({ 'shop/objects.yaml': yaml(...now) }).must('truce render');
  return plan(box);
}

describe('actions', () => {
  test('each object that differs has one, in JSON with its identity, package and file', () => {
    const result = change(
      [WEB, flags, claim('old', KEEP)],
      [edited(WEB, { 'spec.replicas': 3 }), object('v1 Service shop/web')],
    );
    const where = { namespace: 'shop', package: 'shop', file: 'shop/objects.yaml' };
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
        { action: 'update', group: 'apps', kind: 'Deployment', name: 'web', ...where, paths: ['spec.replicas'] },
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
    const box = committed(packageFiles('shop', [WEB, flags, hpa('v1')]));
    box.remove('shop/objects.yaml');
    box.write({
      'shop/sub/Kptfile': yaml(kptfile('sub')),
      'shop/sub/web.yml': `\uFEFF# moved\r\n${JSON.stringify(edited(WEB, { 'metadata.labels': {}, 'spec.paused': null }))}\r\n`,
      'shop/list.yaml': yaml({ apiVersion: 'v1', kind: 'List', items: [hpa('v2'), flags] }),
    });
    expect(plan(box)).toMatchObject({ status: 0, actions: [], codes: [] });
  });

  test('a known change of group is an update, and any other a new object', () => {
    const ingress = (apiVersion) => object(`${apiVersion} Ingress shop/web`);
    const known = change([ingress('extensions/v1beta1')], [ingress('networking.k8s.io/v1')]);
    expect(known.json.actions).toMatchObject([{ action: 'update', group: 'networking.k8s.io', paths: ['apiVersion'] }]);
    expect(change([ingress('a.example.com/v1')], [ingress('b.example.com/v1')]).actions).toEqual([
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
      return change([old], [edited(old, now)]).json.actions[0].paths;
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
    expect(change([crd, zone], [zone], [step]).actions).toEqual(['prune CustomResourceDefinition zones.example.com']);
  });

  test("namesakes that Config Sync's selectors keep apart are several objects", () => {
    const inCluster = (cluster, a) =>
      edited(flags, { 'metadata.annotations': { 'configsync.gke.io/cluster-name-selector': cluster }, 'data.a': a });
    const result = change(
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
});

test.each(['*hunter', '!hunter!2', '!hunter%zz', '!<hunter two>', '@hunter', '"hunter\\q"'])(
  'a password such as %s that is no YAML is not repeated',
  (value) => {
    const box = committed(packageFiles('shop', [flags]));
    box.write({ 'shop/key.yaml': `${yaml(object('v1 Secret shop/key'))}stringData:\n  password: ${value}\n` });
    const { status, output } = box.run('truce plan --format markdown');
    expect([status, output]).toEqual([2, expect.not.stringContaining('hunter')]);
  },
);

describe('risks', () => {
  test('an immutable field is an error at its line', () => {
    const result = change([WEB], [edited(WEB, { 'spec.selector.matchLabels.app': 'other' })]);
    expect(result.status).toBe(1);
    expect(result.json.findings).toMatchObject([
      { code: 'immutable-field', file: 'shop/objects.yaml', line: 10, field: 'spec.selector.matchLabels.app' },
    ]);
  });

  test('a prune that destroys data is a warning, as in the preview of generate-inventory', () => {
    const holders = [
      claim('data'),
      object('apps/v1 StatefulSet shop/db'),
      object('v1 PersistentVolume disk'),
      object('v1 Namespace other'),
      bucket(),
    ];
    const box = committed(packageFiles('shop', [flags, WEB, ...holders]));
    const { stderr } = box.write({ 'shop/objects.yaml': yaml(flags) }).must('truce render');
    const result = plan(box);
    expect(result.status).toBe(0);
    expect(result.codes).toEqual(holders.map(() => 'destroys-data'));
    for (const { object: title } of result.json.findings) expect(stderr).toContain(title);
    expect(stderr).not.toContain('Deployment');
  });

  test('an abandoned cloud resource is pruned without a warning', () => {
    expect(change([flags, bucket(ABANDON)], [flags])).toMatchObject({
      actions: ['prune StorageBucket shop/exports'],
      codes: [],
    });
  });

  test('a Namespace that goes while objects are in it is an error, unless they go too', () => {
    const namespace = object('v1 Namespace other');
    const inside = object('v1 ConfigMap other/a');
    expect(change([flags, namespace, inside], [flags, inside])).toMatchObject({
      status: 1,
      codes: ['removed-while-used', 'destroys-data'],
    });
    expect(change([flags, namespace, inside], [flags])).toMatchObject({ status: 0, codes: ['destroys-data'] });
  });

  test('a rename is suspected where a new object resembles a pruned one that holds data', () => {
    const sized = (name, storage) => edited(claim(name), { 'spec.resources.requests.storage': storage });
    const { json } = change(
      [sized('a', '1Gi'), sized('b', '2Gi'), flags],
      [sized('c', '2Gi'), sized('d', '1Gi'), edited(flags, { 'metadata.name': 'new' })],
    );
    const renames = json.findings.filter(({ code }) => code === 'likely-rename');
    expect(renames.map(({ object: old, message }) => [old, /to (\w+ \S+)\./.exec(message)[1]])).toEqual([
      ['PersistentVolumeClaim shop/a', 'PersistentVolumeClaim shop/d'],
      ['PersistentVolumeClaim shop/b', 'PersistentVolumeClaim shop/c'],
    ]);
  });

  test.each([
    ['on-remove', claim('data'), claim('data', KEEP)],
    ['deletion-policy', bucket(), bucket(ABANDON)],
  ])('%s that is added in one commit of a branch protects nothing from the next', (key, bare, marked) => {
    const box = committed(packageFiles('shop', [flags, bare]));
    box.write({ 'shop/objects.yaml': yaml(flags, marked) }).must('git checkout -qb topic && git commit -qam protect');
    box.write({ 'shop/objects.yaml': yaml(flags) }).must('truce render && git commit -qam remove');
    const result = plan(box, '--base main');
    expect(result.codes).toEqual(['destroys-data', 'protected-too-late']);
    expect(result.json.findings[1].message).toContain(key);
    expect(plan(box, '--base HEAD~').codes).toEqual([]);
  });

  test('neither does one on an object that becomes local config', () => {
    const result = change([flags], [edited(flags, { 'metadata.annotations': { ...KEEP, ...LOCAL } })]);
    expect(result).toMatchObject({ actions: ['prune ConfigMap shop/flags'], codes: ['protected-too-late'] });
  });

  test('a stripped field comes with the hand-over command, also when its owner arrives with it', () => {
    const target = { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } };
    const hpa = object('autoscaling/v2 HorizontalPodAutoscaler shop/web', { spec: target });
    const { json } = change([WEB], [WEB, hpa], ['strip-retained-fields', 'generate-inventory']);
    expect(json.findings).toMatchObject([{ code: 'owned-field-stripped', field: 'spec.replicas' }]);
    expect(json.findings[0].message).toMatch(
      /: kubectl apply set-last-applied --create-annotation -f shop\/objects.yaml$/,
    );
    expect(change([WEB], [edited(WEB, { 'spec.replicas': undefined })]).codes).toEqual([]);
  });

  test('a Config Connector object changes controller by its annotation, or by a context alone', () => {
    const dataset = object('bigquery.cnrm.cloud.google.com/v1beta1 BigQueryDataset shop/orders');
    const annotated = edited(dataset, {
      'metadata.annotations': { 'alpha.cnrm.cloud.google.com/reconciler': 'direct' },
    });
    const context = object(
      'core.cnrm.cloud.google.com/v1beta1 ConfigConnectorContext shop/configconnectorcontext.core.cnrm.cloud.google.com',
      {
        spec: { experiments: { controllerOverrides: { 'BigQueryDataset.bigquery.cnrm.cloud.google.com': 'direct' } } },
      },
    );
    const warning = {
      code: 'controller-changes',
      object: 'BigQueryDataset shop/orders',
      message: expect.stringContaining('tf controller to direct'),
    };
    expect(change([dataset], [annotated]).json.findings).toMatchObject([warning]);
    expect(change([dataset], [dataset, context]).json.findings).toMatchObject([warning]);
    expect(change([annotated], [dataset, context]).codes).toEqual([]);
  });
});

describe('packages', () => {
  const twoPackages = () =>
    committed({ ...packageFiles('shop', [WEB, flags]), ...packageFiles('blog', [object('v1 ConfigMap blog/a')]) });

  test('one is followed by its inventory when its folder is renamed', () => {
    const box = twoPackages();
    box.must('mv shop store');
    expect(box.must('truce plan').stdout).toBe('Package store (was shop)\n\nPlan: no changes.\n');
    box.write({ 'store/objects.yaml': yaml(WEB) }).must('truce render');
    for (const path of ['', 'store', 'shop'])
      expect(plan(box, path)).toMatchObject({ actions: ['prune ConfigMap shop/flags'], codes: [] });
    expect(plan(box, 'blog').actions).toEqual([]);
  });

  test('nothing prunes the objects of a deleted one, and those of a new one are created', () => {
    const box = twoPackages();
    box.write(packageFiles('news', [object('v1 ConfigMap news/a')])).must('rm -r shop && truce render');
    expect(plan(box)).toMatchObject({
      status: 0,
      actions: ['create ConfigMap news/a', 'keep ConfigMap shop/flags', 'keep Deployment shop/web'],
      codes: ['package-deleted'],
    });
  });

  test('an object that moves is listed once, from whichever package is asked about, and is still checked', () => {
    const box = twoPackages();
    box
      .write({
        'shop/objects.yaml': yaml(flags),
        'blog/web.yaml': yaml(edited(WEB, { 'spec.selector.matchLabels.app': 'b' })),
      })
      .must('truce render');
    for (const path of ['', 'shop', 'blog']) {
      const { json, codes } = plan(box, path);
      expect(json.actions).toMatchObject([{ action: 'move', package: 'blog', from: { package: 'shop' } }]);
      expect(codes).toEqual(['immutable-field', 'object-moves']);
    }
  });

  test('between packages for different clusters nothing moves', () => {
    const files = (name, objects) => ({
      ...packageFiles(name, objects),
      [`${name}/Kptfile`]: yaml(edited(kptfile(name), { 'metadata.annotations': { 'krm-truce/cluster': name } })),
    });
    const box = committed({ ...files('east', [flags]), ...files('west', []) });
    box.must('mv east/objects.yaml west');
    expect(plan(box).actions).toEqual(['prune ConfigMap shop/flags', 'create ConfigMap shop/flags']);
  });

  test('a subpackage that becomes a root takes its objects along, though none of its files has changed', () => {
    const box = committed({
      ...packageFiles('shop', [flags]),
      'shop/web/Kptfile': yaml(kptfile('web')),
      'shop/web/web.yaml': yaml(WEB),
    });
    box.must('rm shop/*.yaml shop/Kptfile');
    expect(plan(box).actions).toEqual(['keep ConfigMap shop/flags', 'move Deployment shop/web']);
  });

  test.each([
    ['inventory-changed', "sed -i 's/inventory-id: .*/inventory-id: other/' shop/resourcegroup.yaml"],
    ['inventory-changed', "sed -i 's/^  namespace: shop/  namespace: other/' shop/resourcegroup.yaml && mv shop store"],
    ['inventory-removed', 'rm shop/resourcegroup.yaml'],
  ])('%s: %s', (code, command) => {
    const box = twoPackages();
    box.must(command);
    const result = plan(box);
    expect([result.status, result.codes[0], result.actions]).toEqual([1, code, []]);
  });

  test('one that needs a render is planned as it is, with a warning', () => {
    const box = committed(packageFiles('shop', [WEB], ['generate-inventory', 'set-managed-by']));
    box.write({ 'shop/flags.yaml': yaml(flags) });
    expect(plan(box)).toMatchObject({ status: 0, actions: ['create ConfigMap shop/flags'], codes: ['needs-render'] });
    box.edit('shop/Kptfile', 'set-managed-by', 'set-managed-by\n      configMap: {manger: a}');
    expect(plan(box).json.findings).toMatchObject([
      { code: 'render-fails', message: expect.stringContaining('manger') },
    ]);
  });

  test.each([
    ['invalid-yaml', 'apiVersion: v1\nkind: ConfigMap\nmetadata: [\n'],
    ['no-longer-parses', 'apiVersion: v1\nkind: ConfigMap\n{{ if .on }}\nmetadata: {name: a}\n{{ end }}\n'],
  ])('%s prunes nothing, and the other packages are still planned', (code, text) => {
    const box = twoPackages();
    box.write({
      'shop/objects.yaml': text,
      'blog/objects.yaml': yaml(object('v1 ConfigMap blog/a', { data: { a: 'b' } })),
    });
    expect(plan(box)).toMatchObject({ status: 2, actions: ['update ConfigMap blog/a'], codes: [code] });
    expect(plan(box, 'blog').status).toBe(0);
  });

  test.each(['objects.yaml', 'resourcegroup.yaml'])(
    'a renamed one whose %s is broken is not called deleted',
    (file) => {
      const box = twoPackages();
      box.must(`mv shop store && echo 'x: [' >> store/${file}`);
      expect(plan(box)).toMatchObject({ status: 2, actions: [], codes: ['invalid-yaml'] });
    },
  );

  test("a copy that keeps its original's inventory is an error", () => {
    const box = twoPackages();
    box.must('cp -r shop copy');
    expect(plan(box)).toMatchObject({ status: 1, codes: ['inventory-taken'] });
    box.must('truce eval generate-inventory copy -- identity=new name=copy');
    expect(plan(box).status).toBe(0);
  });

  test('kpt applies a patch like any other file, so it is pruned when it goes and not when it becomes one', () => {
    const box = committed({ ...packageFiles('shop', [WEB]), 'shop/flags.yaml': yaml(flags) });
    box.write({ 'shop/kustomization.yaml': 'resources: [objects.yaml]\npatches: [{path: flags.yaml}]\n' });
    expect(plan(box).actions).toEqual([]);
    box.must('git add . && git commit -qm patch && rm shop/flags.yaml');
    expect(plan(box).actions).toEqual(['prune ConfigMap shop/flags']);
  });

  test('a change to the target of a linked manifest gets a warning in the package of the link', () => {
    const box = committed({ ...packageFiles('shop', [WEB]), 'shared/flags.yaml': yaml(flags) });
    box.must('ln -s ../shared/flags.yaml shop/flags.yaml && git add . && git commit -qm link');
    expect(plan(box, 'shop').codes).toEqual([]);
    expect(plan(box.edit('shared/flags.yaml', 'flags', 'other'), 'shop').codes).toEqual(['symbolic-link']);
  });

  test.each(['chart/values.yaml', 'app/patch.json', 'app/settings.env'])(
    'a change to %s, which only a build reads, gets a warning',
    (file) => {
      const box = committed({
        ...packageFiles('shop', [WEB]),
        'chart/Chart.yaml': 'name: chart\n',
        'chart/values.yaml': 'claim: true\n',
        'app/kustomization.yaml':
          'patches: [{path: patch.json}]\nconfigMapGenerator: [{name: a, envs: [settings.env]}]\n',
        'app/patch.json': '[]\n',
        'app/settings.env': 'A=b\n',
      });
      box.must(`touch -d 2020-01-01 chart/* app/* && echo >> ${file}`);
      expect(plan(box).json.findings).toMatchObject([
        { code: 'not-planned', message: expect.stringContaining(`from ${file}.`) },
      ]);
    },
  );

  test('a broken base does not block the change that mends it', () => {
    const box = twoPackages();
    box
      .write({ 'blog/objects.yaml': 'apiVersion: v1\nkind: [\n' })
      .must('git commit -qam break && git checkout -q HEAD~ -- blog');
    expect(plan(box)).toMatchObject({ status: 0, actions: ['create ConfigMap blog/a'], codes: ['base-unreadable'] });
  });

  test('changed manifests that no package applies as they are get a warning, and other YAML none', () => {
    const kustomization = yaml({
      apiVersion: 'kustomize.config.k8s.io/v1beta1',
      kind: 'Kustomization',
      resources: ['objects.yaml'],
      patches: [{ path: 'patch.yaml' }],
    });
    const box = committed({
      ...packageFiles('shop', [WEB], []),
      'shop/kustomization.yaml': kustomization,
      'shop/patch.yaml': yaml(WEB),
    });
    box.must('git rm -q shop/kustomization.yaml shop/patch.yaml');
    box.write({ 'loose/a.yaml': yaml(flags), 'ci.yaml': 'jobs: {kind: test}\n' });
    const { actions, json } = plan(box);
    expect(actions).toEqual([]);
    expect(json.findings).toMatchObject([
      {
        code: 'not-planned',
        message: expect.stringContaining('loose/a.yaml, shop/kustomization.yaml, shop/patch.yaml.'),
      },
    ]);
  });
});

describe('git', () => {
  const withBranch = () => {
    const box = committed(packageFiles('shop', [WEB], []));
    box.write({ 'shop/flags.yaml': yaml(flags) }).must('git checkout -qb topic && git add . && git commit -qm flags');
    box.must('git checkout -q main');
    box.write({ 'shop/later.yaml': yaml(object('v1 ConfigMap shop/later')) });
    box.must('git add . && git commit -qm later && git tag v1 && git checkout -q topic');
    return box;
  };
  const CREATES = ['create ConfigMap shop/flags'];

  test('a branch stands for its merge base, and a tag for itself', () => {
    const box = withBranch();
    expect(plan(box).actions).toEqual([]);
    expect(plan(box, '--base main').actions).toEqual(CREATES);
    expect(plan(box, '--base v1').actions).toEqual(['prune ConfigMap shop/later', ...CREATES]);
    box.env.PRE_COMMIT_FROM_REF = 'v1';
    expect(plan(box).actions).toEqual(CREATES);
  });

  test('nothing is written, not even an index that is out of date', () => {
    const box = withBranch();
    const state = () => box.must('find . -type f -exec cksum {} + | sort').stdout;
    box.must('touch -d 2020-01-01 shop/*');
    const before = state();
    expect(box.must('cd shop && truce plan --base main').stdout).toBe(
      'Package .\n  + create ConfigMap shop/flags\n\nPlan: 1 to create.\n',
    );
    expect(state()).toBe(before);
  });

  test('before the first commit everything is new', () => {
    const box = new Sandbox(packageFiles('shop', [flags], []));
    box.must('git init -q && git add shop/Kptfile');
    expect(plan(box).actions).toEqual(CREATES);
  });

  test('an ignored file is no change, unless git had it before', () => {
    const box = committed({ ...packageFiles('shop', [WEB], []), 'shop/flags.yaml': yaml(flags) });
    box.write({ '.gitignore': 'flags.yaml\nmine.yaml\n', 'shop/mine.yaml': yaml(object('v1 Secret shop/mine')) });
    box.must('git rm -q --cached shop/flags.yaml');
    expect(plan(box).actions).toEqual(['prune ConfigMap shop/flags']);
  });

  test("a file and a folder may take each other's name", () => {
    const box = committed({
      ...packageFiles('shop', [], []),
      'shop/a.yaml': yaml(flags),
      'shop/b.yaml/é "x".yaml': yaml(WEB),
    });
    box.must('rm -r shop/a.yaml shop/b.yaml');
    box.write({ 'shop/a.yaml/flags.yaml': yaml(flags), 'shop/b.yaml': yaml(edited(WEB, { 'spec.replicas': 5 })) });
    expect(plan(box).actions).toEqual(['update Deployment shop/web']);
  });

  test.each(['origin/main', 'main', 'HEAD~1'])(
    'a shallow clone without %s says what to fetch, and that works',
    (ref) => {
      const clone = new Sandbox();
      clone.must(`git clone -q --depth 1 file://${withBranch().dir} .`);
      const { status, json } = plan(clone, `--base ${ref}`);
      expect([status, json.findings[0].code]).toEqual([2, 'shallow-clone']);
      clone.must(/git fetch.*/.exec(json.findings[0].message)[0]);
      expect(plan(clone, `--base ${ref}`).actions).toEqual(CREATES);
    },
  );

  test('so does one that has the branch and lacks the merge base', () => {
    const clone = new Sandbox();
    clone.must(`git clone -q --depth 1 --no-single-branch file://${withBranch().dir} .`);
    clone.must(/git fetch.*/.exec(plan(clone, '--base origin/main').json.findings[0].message)[0]);
    expect(plan(clone, '--base origin/main').actions).toEqual(CREATES);
  });

  test('a manifest that gets a name which git ignores is pruned', () => {
    const box = withBranch();
    box.must('mv shop/flags.yaml shop/flags.local.yaml && echo "*.local.yaml" > .gitignore');
    expect(plan(box).actions).toEqual(['prune ConfigMap shop/flags']);
  });

  test('in a hook, an untracked file is no part of the commit', () => {
    const box = withBranch();
    box.must('mv shop/flags.yaml shop/moved.yaml');
    expect(plan(box).actions).toEqual([]);
    box.env.PRE_COMMIT = '1';
    expect(plan(box).actions).toEqual(['prune ConfigMap shop/flags']);
  });

  test('a push of a branch that is not checked out is refused', () => {
    const box = withBranch();
    Object.assign(box.env, {
      PRE_COMMIT_FROM_REF: 'main',
      PRE_COMMIT_TO_REF: 'topic',
      PRE_COMMIT_LOCAL_BRANCH: 'refs/heads/topic',
    });
    expect(plan(box).actions).toEqual(CREATES);
    box.must('git checkout -q main');
    expect(plan(box)).toMatchObject({ status: 2, codes: ['not-as-pushed'] });
  });

  test('what a sparse checkout leaves out is not taken for deleted', () => {
    const box = committed({ ...packageFiles('shop', [WEB]), ...packageFiles('blog', []) });
    box.must(
      'git checkout -qb topic && echo "# note" >> shop/Kptfile && git commit -qam note && git sparse-checkout set blog',
    );
    expect(plan(box, '--base main')).toMatchObject({ actions: [], codes: ['change-out-of-sight'] });
  });

  test.each(['blob:none', 'tree:0'])('a partial clone with %s says what to fetch, and that works', (filter) => {
    const origin = withBranch();
    origin
      .edit('shop/objects.yaml', 'replicas: 2', 'replicas: 3')
      .must('git commit -qam more && git config uploadpack.allowFilter true');
    const clone = new Sandbox();
    clone.must(`git clone -q --filter=${filter} file://${origin.dir} .`);
    const { findings } = plan(clone, '--base HEAD~').json;
    expect(findings).toMatchObject([{ code: 'partial-clone' }]);
    clone.must(/git fetch.*/.exec(findings[0].message)[0]);
    expect(plan(clone, '--base HEAD~').actions).toEqual(['update Deployment shop/web']);
  });

  test('a changed submodule gets a warning', () => {
    const box = withBranch();
    box.must(`git -c protocol.file.allow=always submodule add -q ${withBranch().dir} vendor`);
    expect(plan(box)).toMatchObject({ status: 0, actions: [], codes: ['change-out-of-sight'] });
  });

  test.each([
    ['unknown-revision', '--base mian'],
    ['unknown-revision', '--base=--output=x'],
    ['file-error', 'shpo'],
    ['nothing-to-plan', 'docs'],
    ['plan-usage', '--before a'],
    ['plan-usage', '--before a b --base main'],
    ['stdin-twice', '--before - -'],
  ])('%s: truce plan %s', (code, words) => {
    const box = committed({ ...packageFiles('shop', [WEB]), 'docs/a.md': '' });
    expect(plan(box, words)).toMatchObject({ status: 2, actions: [], codes: [code] });
  });

  test('outside a repository it cannot run', () => {
    expect(plan(new Sandbox(packageFiles('shop', [WEB])))).toMatchObject({ status: 2, codes: ['no-repository'] });
  });
});

describe('--before', () => {
  const between = (old, now) =>
    plan(new Sandbox({ 'old.yaml': yaml(...old), 'new.yaml': yaml(...now) }), '--before old.yaml new.yaml');

  test.each([
    'old/a.yaml new/a.json',
    'old new',
    '<(cat old/a.yaml) <(cat new/a.json)',
    '- new < old/a.yaml',
    'old - < new/a.json',
  ])('takes %s', (words) => {
    const box = new Sandbox({
      'old/a.yaml': `---\n# Source: a\n---\n${yaml(WEB, flags)}`,
      'new/a.json': JSON.stringify(edited(WEB, { 'spec.selector.matchLabels.app': 'b' })),
    });
    expect(plan(box, `--before ${words}`)).toMatchObject({
      status: 1,
      actions: ['prune ConfigMap shop/flags', 'update Deployment shop/web'],
      codes: ['immutable-field'],
    });
  });

  test('no namespace is made up, and spelling out the default one changes nothing', () => {
    expect(between([object('v1 Service a')], [object('v1 Service default/a'), object('v1 Service b')]).actions).toEqual(
      ['create Service b'],
    );
  });

  test("other syncers' protections and hooks count in a stream, and not in a package", () => {
    const kept = claim('data', { 'helm.sh/resource-policy': 'keep' });
    const hook = (image) =>
      object(
        'batch/v1 Job shop/migrate',
        { spec: { template: { spec: { containers: [{ name: 'a', image }] } } } },
        { annotations: { 'helm.sh/hook': 'pre-upgrade' } },
      );
    expect(between([kept, hook('a')], [hook('b')])).toMatchObject({
      actions: ['keep PersistentVolumeClaim shop/data', 'update Job shop/migrate'],
      codes: [],
    });
    expect(change([kept, hook('a')], [hook('b')]).codes).toEqual(['immutable-field', 'destroys-data']);
  });

  test('the output of a command that failed is not taken for a clean version', () => {
    const box = new Sandbox({ 'old.yaml': yaml(flags) });
    expect(plan(box, '--before old.yaml <(false)')).toMatchObject({
      actions: ['prune ConfigMap shop/flags'],
      codes: ['empty-version'],
    });
    expect(plan(box, '--before old.yaml <(echo Error: no such chart)')).toMatchObject({
      status: 2,
      actions: [],
      codes: ['not-a-manifest'],
    });
  });
});
